// Pictures and videos, read back with other programs.
#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "figure/draw/theme.hpp"
#include "platform/files.hpp"
#include "render/export/vector_writers.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kScene =
    R"json({"title": "<b>&%s $(touch x) ##é", "view": {"x": 1, "y": 2, "height": 4},
  "display": {"potential_range": 100, "playback_speed": 1},
  "charges": [{"x": 0, "y": 3, "q": "1 nC", "label": "</text> =A1", "vx": 1}, {"x": 2, "y": 1, "q": "-1 nC"}]})json";

class Export : public OnEachBackend {
 protected:
  Export() { sandbox.write("s.json", kScene); }

  void run(Arguments arguments) {
    arguments.insert(arguments.end(), {"--backend", on_cuda() ? "cuda" : "cpu"});
    const Process::Result result = sandbox.efield(arguments);
    ASSERT_EQ(result.status, 0) << result.output;
  }

  Image picture(const std::string& size, const std::string& layers, const std::string& theme = "dark") {
    run({"render", "s.json", "-o", "p.png", "--size", size, "--layers", layers, "--theme", theme});
    return read_png(sandbox / "p.png");
  }

  Sandbox sandbox;
};

bool has_program(const std::string& name) {
  return Process({"sh", "-c", "command -v " + name}).finish().status == 0;
}

TEST_P(Export, NpyHoldsTheFieldAtPixelCentres) {
  run({"render", "s.json", "-o", "f.npy", "--size", "5x3"});
  const std::string file = sandbox.read("f.npy");
  EXPECT_THAT(file, testing::StartsWith(std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                                        "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 5, 3), }"));
  ASSERT_EQ(file.size(), 128U + 45 * 4);
  std::array<float, 3> top_right{};
  std::memcpy(top_right.data(), &file[128 + 4 * sizeof(top_right)], sizeof(top_right));
  const double x = 1 + 2 * 4.0 / 3, y = 2 + 4.0 / 3, r1 = std::hypot(x, y - 3), r2 = std::hypot(x - 2, y - 1);
  EXPECT_NEAR(top_right[0], 8.987551786 * (1 / r1 - 1 / r2), 1e-5);
  EXPECT_NEAR(top_right[1], 8.987551786 * (x / std::pow(r1, 3) - (x - 2) / std::pow(r2, 3)), 1e-5);
  EXPECT_NEAR(top_right[2], 8.987551786 * ((y - 3) / std::pow(r1, 3) - (y - 1) / std::pow(r2, 3)), 1e-5);
}

TEST_P(Export, EachMethodGivesTheLineLawsField) {
  sandbox.write(
      "rod.json",
      R"({"law": "line", "view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": 3, "y": 0, "z": 2, "q": "1 nC/m"}]})");
  std::vector<std::string> files;
  for (const char* method : {"direct", "fast"}) {
    run({"render", "rod.json", "-o", "f.npy", "--size", "401x401", "--method", method});
    std::array<float, 3> centre{};
    std::memcpy(centre.data(),
                &files.emplace_back(sandbox.read("f.npy")).at(128 + (200 * 401 + 200) * sizeof(centre)),
                sizeof(centre));
    EXPECT_NEAR(centre[0], -2 * 8.987551786 * std::log(3), 1e-5 * 18) << method;
    EXPECT_NEAR(centre[1], -2 * 8.987551786 / 3, 1e-5 * 6) << method;
  }
  EXPECT_TRUE(files[0] != files[1]);
}

TEST_P(Export, PngColoursAreTheMapAtTheRightPlaces) {
  const Image image = picture("401x401", "potential,charges");
  const Theme& theme = theme_of(ThemeKind::dark);
  EXPECT_EQ(pixel_at(image, 100, 100), theme.positive_ink);
  EXPECT_EQ(pixel_at(image, 303, 304), theme.negative);
  const Colour zero = pixel_at(image, 300, 100);
  EXPECT_NEAR(zero.r, theme.potential[128].r, 1);
  EXPECT_NEAR(zero.b, theme.potential[128].b, 1);
  EXPECT_GT(pixel_at(image, 100, 80).r, 180);
  EXPECT_GT(pixel_at(image, 300, 280).b, 180);
}

TEST_P(Export, ThePrintThemeIsGrey) {
  const Image image =
      picture("640x480", "potential,texture,lines,contours,arrows,grid,charges,forces,legend", "print");
  ASSERT_EQ(image.width, 640);
  for (std::size_t i = 0; i < image.bytes.size(); i += 3)
    ASSERT_LE(std::abs(image.bytes[i] - image.bytes[i + 2]), 1);
  EXPECT_NE(pixel_at(image, 203, 124), pixel_at(image, 443, 364));
}

TEST_P(Export, TilesLeaveNoSeams) {
  // The centre of the wide picture lies on a seam; that of the narrow one does not.
  const Image wide = picture("16384x300", "strength"), narrow = picture("16382x300", "strength");
  ASSERT_EQ(wide.width, 16384);
  for (int y = 0; y < 300; y += 7) {
    for (int x = 8100; x < 8300; ++x) ASSERT_NEAR(pixel_at(wide, x + 1, y).r, pixel_at(narrow, x, y).r, 1);
  }
  EXPECT_NE(pixel_at(wide, 8192 - 75, 75), pixel_at(wide, 8192, 150));
}

TEST_P(Export, SvgKeepsTextAsTextAndLinesAsPaths) {
  run({"render", "s.json", "-o", "p.svg", "--layers", "lines,charges,legend"});
  const std::string svg = sandbox.read("p.svg");
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt;&amp;%s $(touch x) ##é</text>"));
  EXPECT_THAT(svg, HasSubstr(">&lt;/text&gt; =A1</text>"));
  EXPECT_THAT(svg, HasSubstr(R"(<circle cx="690.00" cy="270.00")"));
  EXPECT_THAT(svg, Not(HasSubstr("<image")));
}

TEST_P(Export, PdfHasRealTextAndLooksLikeThePng) {
  if (!has_program("pdftotext")) GTEST_SKIP() << "Poppler is not installed";
  run({"render", "s.json", "-o", "p.pdf", "--size", "960x720", "--layers", "potential,lines,charges,legend"});
  const std::string pdf = (sandbox / "p.pdf").string();
  const std::string text = Process({"pdftotext", pdf, "-"}).finish().output;
  EXPECT_THAT(text, HasSubstr("<b>&%s $(touch x) ##é"));
  EXPECT_THAT(text, HasSubstr("−1 nC"));
  Process({"pdftoppm", "-png", "-singlefile", "-r", "192", pdf, (sandbox / "pdf").string()}).finish();
  EXPECT_LT(share_different(read_png(sandbox / "pdf.png"),
                            picture("960x720", "potential,lines,charges,legend"), 70),
            0.005);
}

TEST_P(Export, EveryScriptIsTheSameInPngAndPdfAndStaysText) {
  if (!has_program("pdftotext")) GTEST_SKIP() << "Poppler is not installed";
  sandbox.write("s.json", read_file(EFIELD_TEST_DATA "/scripts.json"));
  if (!sandbox.efield({"render", "s.json", "-o", "p.svg", "--layers", "charges,legend"}).output.empty())
    GTEST_SKIP() << "fonts for Chinese, Korean and Devanagari are not installed";
  EXPECT_THAT(sandbox.read("p.svg"), testing::ContainsRegex("direction=\"rtl\"[^>]*>شحنة سالبة</text>"));
  run({"render", "s.json", "-o", "p.pdf", "--size", "1920x1080", "--layers", "charges,legend"});
  const std::string pdf = (sandbox / "p.pdf").string();
  const std::string text = Process({"pdftotext", pdf, "-"}).finish().output;
  for (const char* word : {"电偶极子", "전기장", "חשמלי", "سالبة", "正电荷"})
    EXPECT_THAT(text, HasSubstr(word));
  Process({"pdftoppm", "-png", "-singlefile", "-r", "192", pdf, (sandbox / "pdf").string()}).finish();
  EXPECT_LT(share_different(read_png(sandbox / "pdf.png"), picture("1920x1080", "charges,legend"), 160),
            1e-4);
}

TEST_P(Export, ACharacterInNoFontGetsAWarning) {
  sandbox.write("s.json", "{\"title\": \"a\U0004FFF0\"}");
  for (const char* name : {"p.png", "p.svg", "p.pdf"}) {
    const Process::Result result = sandbox.efield({"render", "s.json", "--size", "320x200", "-o", name});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, AllOf(testing::StartsWith("efield: warning:"), HasSubstr("U+4FFF0"))) << name;
  }
}

TEST(Svg, WithA4kFieldThatDoesNotCompressOpensInLibxml2) {
  if (!has_program("xmllint")) GTEST_SKIP() << "xmllint is not installed";
  Image noise(3840, 2160);
  std::ranges::generate(noise.bytes,
                        [random = std::mt19937()]() mutable { return static_cast<std::uint8_t>(random()); });
  const Sandbox sandbox;
  sandbox.write("p.svg", encode_svg({3840, 2160, {}, {.view = {{}, 3840, 2160}}}, noise, "", Font()));
  const std::string last = "//*[local-name() = 'image'][last()]";
  const Process::Result bottom =
      Process({"xmllint", "--xpath", last + "/@y + " + last + "/@height", (sandbox / "p.svg").string()})
          .finish();
  EXPECT_EQ(bottom.output.substr(0, 200), "2160\n");
}

TEST_P(Export, AGifHasAtMostFiftyFramesASecond) {
  if (!has_program("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  const Process::Result result = sandbox.efield({"record", "s.json", "--time", "1", "--duration", "0.2",
                                                 "--fps", "120", "--size", "64x48", "-o", "a.gif"});
  EXPECT_THAT(result.output, testing::StartsWith("efield: warning: --fps: a GIF plays at most 50"));
  const Process::Result delays = Process({"ffprobe", "-v", "error", "-min_delay", "0", "-show_entries",
                                          "packet=duration", "-of", "csv=p=0", (sandbox / "a.gif").string()})
                                     .finish();
  EXPECT_EQ(delays.output, "2\n2\n2\n2\n2\n2\n2\n2\n2\n2\n");
}

TEST_P(Export, AnFfmpegWithoutLibx264IsExplained) {
  // Like a real one, it takes some other encoder unless libx264 is asked for.
  sandbox.write("bin/ffmpeg", R"(#!/bin/sh
case "$*" in *"-c:v libx264"*) echo "Unknown encoder 'libx264'" >&2; exit 1;; esac
while read -r _; do :; done)");
  std::filesystem::permissions(sandbox / "bin/ffmpeg", std::filesystem::perms::owner_all);
  const Process::Result result =
      sandbox.efield({"record", "s.json", "--time", "1", "--size", "64x48", "-o", "a.mp4"},
                     {"PATH=" + (sandbox / "bin").string()});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("a.mp4: this ffmpeg lacks libx264"));
  EXPECT_THAT(sandbox.list(), testing::ElementsAre("bin", "s.json"));
}

TEST_P(Export, VideosShowTheMotion) {
  if (!has_program("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  for (const std::string name : {"-a;$(b):.mp4", "b.gif"}) {
    run({"record", "s.json", "--time", "1s", "--fps", "5", "--size", "321x240", "--layers", "potential",
         "--output=" + name});
    const std::string frames = name.substr(name.size() - 3);
    std::filesystem::create_directory(sandbox / frames);
    ASSERT_EQ(Process({"ffmpeg", "-i", "file:" + (sandbox / name).string(), "-vsync", "0",
                       (sandbox / frames / "%d.png").string()})
                  .finish()
                  .status,
              0);
    ASSERT_EQ(sandbox.list(frames).size(), 5U);
    // In one second the positive charge goes one metre, which is 60 pixels.
    const Image first = read_png(sandbox / frames / "1.png"), last = read_png(sandbox / frames / "5.png");
    EXPECT_GT(pixel_at(first, 100, 60).g, pixel_at(last, 100, 60).g + 80);
    EXPECT_GT(pixel_at(last, 160, 60).g, pixel_at(first, 160, 60).g + 80);
  }
}

TEST_P(Export, AMissingFfmpegIsExplained) {
  const Process::Result result =
      sandbox.efield({"record", "s.json", "--time", "1", "-o", "a.mp4"}, {"PATH=/nowhere"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("apt install ffmpeg"));
  EXPECT_THAT(sandbox.list(), testing::ElementsAre("s.json"));
}

EFIELD_ON_EACH_BACKEND(Export);

}  // namespace
}  // namespace efield::test
