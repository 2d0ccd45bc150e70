#pragma once

#include <optional>
#include <variant>

#include "ui/editor/edit_commands.hpp"
#include "ui/input/events.hpp"
#include "ui/input/picking.hpp"
#include "ui/scene_view.hpp"

namespace efield {

/// What the mouse or a finger does in the picture: it selects, drags, places, pans, zooms and turns the
/// camera.
class Pointer {
 public:
  Pointer(Editor& editor, const SceneView& scene_view) : editor_(editor), scene_view_(scene_view) {}

  /// Call once a frame, with whether the pointer is over the panel, the dock or a dialog.
  void set_covered(bool covered) { covered_ = covered; }
  void handle(const Event& event);

  /// Sets the tool that the next click in the picture places.
  void arm(std::optional<Tool> tool) { tool_ = tool, wiring_ = false; }
  [[nodiscard]] const std::optional<Tool>& tool() const { return tool_; }
  /// Makes the next click on another conductor wire it to the selected one.
  void start_wire() { tool_.reset(), wiring_ = true; }
  [[nodiscard]] bool wiring() const;
  /// Cancels the present gesture, the armed tool and the wire. Returns false if there was none of them.
  bool cancel();

  /// Sets the area in which dropping a dragged object deletes it.
  void set_trash(std::optional<Rect> trash) { trash_ = trash; }
  [[nodiscard]] bool over_trash() const;

  /// Where the pointer is, if it is over the picture.
  [[nodiscard]] std::optional<Point> position() const {
    return in_picture() ? std::optional(position_) : std::nullopt;
  }
  [[nodiscard]] bool busy() const { return !std::holds_alternative<std::monostate>(gesture_); }
  [[nodiscard]] Target target() const;
  [[nodiscard]] std::optional<Rect> selection_box() const;
  /// True once after a right click.
  bool take_menu_request() { return std::exchange(menu_requested_, false); }

 private:
  /// A press that strays fewer pixels than this is a click.
  static constexpr double kDragThreshold = 3;

  struct MoveView {
    View from;
    bool orbits = false;
    std::optional<SliceHandle> knob;  ///< Set if it is the slice that moves.
  };
  struct Enclose {};
  struct MoveCharges {
    std::vector<Charge> from;
    glm::dvec3 grabbed;  ///< Where the charge under the pointer was.
    bool flips_if_still;
    unsigned revision;
  };
  struct Throw {
    std::string name;
    double seconds;  ///< Simulated time that the arrow stands for. The playback speed may change meanwhile.
  };
  struct MoveInstrument {
    std::string name;
    Grip grip;
    Instrument from;
    /// The instrument was just placed, so the drag spans it from the press to the pointer.
    bool just_placed = false;
    std::vector<glm::dvec3> drawn;  ///< The corners of a free-form outline so far.
  };
  struct MoveBody {
    std::string name;
    BodyGrip grip;
    Body from;
    bool just_placed = false;
  };

  /// Moves or turns a selection that has bodies in it.
  struct MoveGroup {
    Selection selection;
    World from;
    std::optional<glm::dvec2> pivot;  ///< Set for a turn.
  };

  using Gesture = std::variant<std::monostate, MoveView, Enclose, MoveCharges, Throw, MoveInstrument,
                               MoveBody, MoveGroup>;

  /// Returns the gesture that has ended.
  Gesture end_gesture();
  void pinch(const Event& event);
  void press(const Event& event);
  void press_on_charge(ChargeId id, const Event& event);
  void press_on_body(const BodyGrip& grip, const Event& event);
  void press_on_axis(const AxisHandle& handle);
  void move_view(const MoveView& gesture);
  void move_group(const MoveGroup& gesture);
  void place_tool(bool keep_tool);
  void finish_wire();
  void move();
  void move_body(const MoveBody& gesture);
  void move_charges(const MoveCharges& gesture, glm::dvec3 velocity);
  void move_instrument(MoveInstrument& gesture);
  [[nodiscard]] Instrument spanned(MoveInstrument& gesture) const;
  [[nodiscard]] Instrument regripped(const MoveInstrument& gesture) const;
  void throw_charge(const Throw& gesture);
  void release(const Event& event);
  void select_under_click(const Event& event);
  void select_enclosed();
  /// The pixels by which the pointer may miss a thing, beyond what a mouse may.
  [[nodiscard]] double slack() const;
  [[nodiscard]] FigureSpec spec() const;
  [[nodiscard]] Projection projection() const {
    return Projection(spec().viewport, scene_view_.drawing().projection.relief());
  }
  /// Makes the drag move what is at `point` parallel to the slice.
  void guide_through(glm::dvec3 point, bool follows_relief = false);
  /// The point of the world that the drag has reached, and how far that is from where it began.
  [[nodiscard]] glm::dvec3 reached() const { return guide_.point_at(projection(), position_); }
  [[nodiscard]] glm::dvec3 dragged() const { return reached() - pressed_in_world_; }
  [[nodiscard]] bool in_picture() const { return in_window_ && !covered_; }

  Editor& editor_;
  const SceneView& scene_view_;
  Gesture gesture_;
  std::optional<Tool> tool_;
  std::optional<Rect> trash_;
  Point position_{0}, pressed_at_{0};
  DragGuide guide_;
  glm::dvec3 pressed_in_world_{0};
  Point velocity_{0};  ///< Pixels a second.
  double moved_at_ = 0, clicked_at_ = -1;
  Button button_ = Button::left;
  unsigned document_ = 0;
  bool in_window_ = false, covered_ = false, moved_ = false, menu_requested_ = false;
  bool by_finger_ = false, wiring_ = false;
};

}  // namespace efield
