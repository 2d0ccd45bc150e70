#include "tests/support/x_display.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/support/program.hpp"
// Xlib is included last, because its macros clash with other headers.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace efield::test {

struct XDisplay::Connection {
  std::unique_ptr<::Display, int (*)(::Display*)> display;

  [[nodiscard]] long atom(const char* name) const {
    return static_cast<long>(XInternAtom(display.get(), name, False));
  }

  void send(unsigned long window, const char* type, std::initializer_list<long> data) const {
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = window,
                             .message_type = static_cast<Atom>(atom(type)),
                             .format = 32}};
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(display.get(), window, False, NoEventMask, &event);
    XSync(display.get(), False);
  }
};

XDisplay::XDisplay() {
  if (const char* given = std::getenv("EFIELD_TEST_DISPLAY")) {
    name_ = given;
  } else {
    server_ = std::make_unique<Process>(Arguments{
        "sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1600x1000x24 -nolisten tcp -noreset 2>/dev/null"});
    if (!eventually([&] { return server_->output().ends_with('\n'); }))
      throw std::runtime_error("Xvfb did not start");
    name_ = ":" + std::to_string(std::stoi(server_->output()));
  }
  connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}});
  if (!connection_->display) throw std::runtime_error("cannot open display " + name_);
  // A capture may race with a resize, so X errors are ignored.
  XSetErrorHandler([](::Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
}

XDisplay::~XDisplay() {
  connection_.reset();
  if (!server_) return;
  ::kill(server_->id(), SIGTERM);  // lets it remove its socket
  server_->finish();
}

Image XDisplay::capture(unsigned long window) const {
  XWindowAttributes attributes{};
  XGetWindowAttributes(connection_->display.get(), window, &attributes);
  XImage* captured = XGetImage(connection_->display.get(), window, 0, 0, attributes.width, attributes.height,
                               AllPlanes, ZPixmap);
  if (captured == nullptr) return {};
  Image image(attributes.width, attributes.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const unsigned long pixel = XGetPixel(captured, x, y);
      for (int channel = 0; channel < 3; ++channel)
        image.bytes[image.offset(x, y) + channel] = static_cast<std::uint8_t>(pixel >> (16 - 8 * channel));
    }
  }
  XDestroyImage(captured);
  return image;
}

void XDisplay::ask_to_close(unsigned long window) const {
  connection_->send(window, "WM_PROTOCOLS", {connection_->atom("WM_DELETE_WINDOW")});
}

void XDisplay::set_minimised(unsigned long window, bool minimised) const {
  ::Display* display = connection_->display.get();
  const std::array<long, 2> state{minimised ? IconicState : NormalState, None};
  const Atom name = connection_->atom("WM_STATE");
  minimised ? XUnmapWindow(display, window) : XMapWindow(display, window);
  XChangeProperty(display, window, name, name, 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(state.data()), state.size());
  XSync(display, False);
}

void XDisplay::drop_file(unsigned long window, const std::string& path) const {
  ::Display* display = connection_->display.get();
  const unsigned long source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, connection_->atom("XdndSelection"), source, CurrentTime);
  connection_->send(window, "XdndEnter",
                    {static_cast<long>(source), 5L << 24, connection_->atom("text/uri-list")});
  connection_->send(window, "XdndDrop", {static_cast<long>(source)});
  XEvent asked{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &asked) != 0; }))
    throw std::runtime_error("the window ignored the drop");

  std::string uri = "file://";
  for (const unsigned char c : path)
    uri += c == ' ' || c > 127 ? fmt::format("%{:02X}", c) : std::string(1, static_cast<char>(c));
  uri += "\r\n";
  const XSelectionRequestEvent& request = asked.xselectionrequest;
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
  XEvent reply{.xselection = {.type = SelectionNotify,
                              .requestor = request.requestor,
                              .selection = request.selection,
                              .target = request.target,
                              .property = request.property,
                              .time = request.time}};
  XSendEvent(display, request.requestor, False, NoEventMask, &reply);
  XSync(display, False);
}

}  // namespace efield::test
