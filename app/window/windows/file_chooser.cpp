#include "app/window/file_chooser.hpp"

#include <fmt/format.h>
#include <shobjidl.h>
#include <wrl/client.h>

#include <array>
#include <optional>

#include "app/window/glfw_context.hpp"
#include "platform/files.hpp"
#include "platform/scope_exit.hpp"
#include "platform/windows/win32.hpp"
#include "scene/io/formats.hpp"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

namespace efield {
namespace fs = std::filesystem;
namespace {

using Microsoft::WRL::ComPtr;

void offer_file_types(IFileDialog& dialog, const FileRequest& request) {
  const std::wstring pattern = to_wide(
      request.saving ? "*" + request.extension : fmt::format("*{}", fmt::join(scene_extensions(), ";*")));
  const std::array<COMDLG_FILTERSPEC, 2> types{
      {{request.saving ? pattern.c_str() : L"Scenes, tables and molecules", pattern.c_str()},
       {L"All files", L"*.*"}}};
  dialog.SetFileTypes(request.saving ? 1 : 2, types.data());
  dialog.SetDefaultExtension(to_wide(request.extension.substr(1)).c_str());
}

void start_at(IFileDialog& dialog, fs::path start) {
  ComPtr<IShellItem> folder;
  if (SUCCEEDED(::SHCreateItemFromParsingName(start.make_preferred().parent_path().c_str(), nullptr,
                                              IID_PPV_ARGS(&folder))))
    dialog.SetFolder(folder.Get());
  dialog.SetFileName(start.filename().c_str());
}

/// None if the user cancels.
std::optional<fs::path> ask(IFileDialog& dialog, HWND owner) {
  ComPtr<IShellItem> item;
  wchar_t* name = nullptr;
  const ScopeExit release([&] { ::CoTaskMemFree(name); });
  if (FAILED(dialog.Show(owner)) || FAILED(dialog.GetResult(&item)) ||
      FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name)))
    return std::nullopt;
  return name;
}

/// The extension decides what is written, so it is added to a name with another. The dialog has then not
/// asked about replacing that file. None if the user declines to.
std::optional<fs::path> with_extension(fs::path path, const std::string& extension, HWND owner) {
  if (extension_of(path) == extension) return path;
  path += extension;
  const std::wstring question = path.filename().wstring() + L" already exists. Replace it?";
  std::error_code ignored;
  if (fs::exists(path, ignored) &&
      ::MessageBoxW(owner, question.c_str(), L"efield", MB_YESNO | MB_DEFBUTTON2 | MB_ICONWARNING) != IDYES)
    return std::nullopt;
  return path;
}

}  // namespace

bool choose_file_in_system_dialog(GLFWwindow* owner, const FileRequest& request) {
  if (FAILED(::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE))) return false;
  const ScopeExit leave_com([] { ::CoUninitialize(); });
  ComPtr<IFileDialog> dialog;
  if (FAILED(::CoCreateInstance(request.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))))
    return false;

  FILEOPENDIALOGOPTIONS options = 0;
  dialog->GetOptions(&options);
  dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
  dialog->SetTitle(to_wide(request.title).c_str());
  offer_file_types(*dialog.Get(), request);
  start_at(*dialog.Get(), request.start);

  HWND window = glfwGetWin32Window(owner);
  std::optional<fs::path> path = ask(*dialog.Get(), window);
  if (path && request.saving) path = with_extension(*path, request.extension, window);
  if (path) request.then(*path);
  return true;
}

}  // namespace efield
