#include "scene/io/json/camera_file.hpp"

#include <cmath>

#include "scene/io/json/json_writer.hpp"

namespace efield {
namespace {

Orientation read_orientation(JsonFields& fields, Orientation orientation) {
  orientation.azimuth = fields.quantity("azimuth", {Dimension::angle}).value_or(orientation.azimuth);
  orientation.elevation = fields.quantity("elevation", {Dimension::angle}).value_or(orientation.elevation);
  if (std::abs(orientation.elevation) > 90) throw fields.fault("elevation", "must be from -90 to 90 degrees");
  return orientation;
}

Camera read_camera(JsonFields fields) {
  Camera camera{fields.choice<ViewMode>("mode", kViewModeNames).value_or(ViewMode::space)};
  camera.orientation = read_orientation(fields, camera.orientation);
  camera.circling = fields.flag("circling").value_or(camera.circling);
  camera.cutaway = fields.flag("cutaway").value_or(camera.cutaway);
  camera.ground = fields.flag("ground").value_or(camera.ground);
  return camera.mode == ViewMode::flat ? Camera{} : camera;
}

void read_slice(JsonFields fields, ForceLaw law, View& view) {
  const Orientation named = kNamedPlanes.at(fields.choice<std::size_t>("plane", kPlaneNames).value_or(0));
  view.slice = read_orientation(fields, named);
  view.slice.roll = fields.quantity("roll", {Dimension::angle}).value_or(named.roll);
  if (law == ForceLaw::line && view.slice != Orientation{}) {
    fields.warn("under the line law nothing changes along z, so the slice stays in the xy plane");
    view.slice = {};
  }
  view.slice_offset = fields.quantity("offset", kCoordinate).value_or(0);
  if (view.is_flat()) view = view.face_on();
}

JsonObject& add_orientation(JsonObject& object, const Orientation& orientation) {
  return object.number("azimuth", orientation.azimuth).number("elevation", orientation.elevation);
}

}  // namespace

View read_view(JsonFields& owner, ForceLaw law, const View& fallback) {
  View view;
  {
    JsonFields fields = owner.object("view");
    for (int axis = 0; axis < 3; ++axis)
      view.centre[axis] =
          fields.quantity(std::array{"x", "y", "z"}[axis], kCoordinate).value_or(fallback.centre[axis]);
    view.height = fields.quantity("height", kSize).value_or(fallback.height);
  }
  if (owner.find("camera") != nullptr) view.camera = read_camera(owner.object("camera"));
  read_slice(owner.object("slice"), law, view);
  return view;
}

void write_view(const View& view, const MemberWriter& member) {
  member("view", JsonObject()
                     .point("x", "y", view.centre)
                     .number("z", checked_for_saving(view.centre.z))
                     .number("height", checked_for_saving(view.height))
                     .str());
  if (const Camera& camera = view.camera; !view.is_flat()) {
    JsonObject object;
    add_orientation(object.text("mode", kViewModeNames.at(static_cast<std::size_t>(camera.mode))),
                    camera.orientation);
    object.flag("circling", camera.circling).flag("cutaway", camera.cutaway).flag("ground", camera.ground);
    member("camera", object.str());
  }
  if (view.slice == Orientation{} && view.slice_offset == 0) return;
  JsonObject object;
  add_orientation(object, view.slice).number("roll", view.slice.roll);
  member("slice", object.number("offset", checked_for_saving(view.slice_offset)).str());
}

}  // namespace efield
