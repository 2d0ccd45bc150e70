import tempfile
import unittest
from pathlib import Path

from check_layout import faults


def faults_of(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return list(faults(Path(folder)))


class Layout(unittest.TestCase):
    def test_a_layer_may_include_only_those_below(self):
        self.assertEqual(faults_of({"ui/a.cpp": '#include "scene/b.hpp"\n#include "ui/c.hpp"'}), [])
        self.assertEqual(faults_of({"scene/io/b.hpp": '#include "ui/c.hpp"'}),
                         ["scene/io/b.hpp includes ui/c.hpp: ui/ is a layer above scene/"])
        self.assertEqual(len(faults_of({"scene/b.hpp": '#include "../ui/c.hpp"'})), 1)

    def test_libraries_stay_in_their_folders(self):
        self.assertEqual(faults_of({"platform/posix/a.cpp": "#include <sys/stat.h>"}), [])
        for path, header in [("physics/a.cpp", "<omp.h>"), ("platform/a.cpp", "<X11/Xlib.h>"),
                             ("platform/desktop/a.cpp", "<windows.h>"), ("app/window/a.cpp", "<EGL/egl.h>"),
                             ("ui/editor/a.cpp", "<imgui.h>"), ("ui/editor/a.cpp", '"ui/widgets/form.hpp"')]:
            self.assertEqual(len(faults_of({path: f"#include {header}"})), 1, header)

    def test_a_folder_holds_25_files(self):
        self.assertEqual(faults_of({f"ui/{i}.cpp": "" for i in range(25)}), [])
        self.assertEqual(len(faults_of({f"ui/{i}.cpp": "" for i in range(26)})), 1)
