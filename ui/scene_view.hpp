#pragma once

#include <memory>

#include "figure/figure.hpp"
#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "render/gl/gl_painter.hpp"
#include "render/gl/live_field.hpp"
#include "ui/camera_motion.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// The picture in the window. For a large scene, any work that visits all charges runs in the background, and
/// the picture shows the latest finished result.
class SceneView {
 public:
  SceneView(const Font& font, const Engine& engine);

  void set_engine(const Engine& engine);

  /// Call before anything else in a frame.
  void begin_frame() { results_seen_ = results(); }

  /// Brings the picture up to date with the editor and paints it. `hold_scales` freezes the colour scales, as
  /// during a drag.
  void paint(Editor& editor, glm::ivec2 size, const Style& style, bool hold_scales);
  void paint_over(std::span<const Item> items);
  /// Call before a jump of the camera, to have the picture turn smoothly instead.
  void glide() { camera_.start_glide(); }

  /// V and E at a point, and the force and energy of one charge. For a large scene they may lag, or be
  /// missing at first.
  const std::optional<Reading>& reading_at(const SnapshotPtr& snapshot, glm::dvec3 point);
  std::optional<ChargeReading> interaction_on(const SnapshotPtr& snapshot, ChargeId id);
  /// The force on the conductor or the dielectric with this index among the bodies.
  const BodyForce& force_on(const SnapshotPtr& snapshot, std::size_t body);

  /// What was last painted.
  [[nodiscard]] const FigureSpec& spec() const { return spec_; }
  [[nodiscard]] const Drawing& drawing() const { return figure_.last_drawing(); }
  [[nodiscard]] const GeometryPtr& geometry() const { return figure_.last_geometry(); }
  [[nodiscard]] const ChargesInView& charges_in_view() const { return figure_.charges_in_view(); }
  [[nodiscard]] bool large_scene_overlaps() const { return large_scene_overlaps_; }
  [[nodiscard]] const LiveField& field() const { return field_; }
  [[nodiscard]] bool markers_from_device() const { return painter_.markers_from_device(); }

  /// has_new_results() tells whether drawing another frame would show new results. working() tells whether
  /// background jobs are still running.
  [[nodiscard]] bool has_new_results() const {
    return results() != results_seen_ || camera_.is_moving() ||
           (drawing().list.needs_field() && field_.wants_update());
  }
  [[nodiscard]] bool working() const;
  /// Whether the field has been out of date for long enough that the user should be told.
  [[nodiscard]] bool is_behind() const {
    return drawing().list.needs_field() && field_.is_working() && since_final_.seconds() > 0.5;
  }

 private:
  /// State that only the geometry worker's thread touches.
  struct WorkerState {
    std::unique_ptr<FieldEvaluator> evaluator;
    GeometryCache cache;
  };

  void forget_results();
  void update_scales(const Editor& editor, bool new_document);
  [[nodiscard]] unsigned results() const;
  static Worker* worker_for(const Snapshot& snapshot, Worker& worker) {
    return is_large_scene(snapshot.world) ? &worker : nullptr;
  }

  // Separate workers, so that a reading does not wait for the field lines, nor the lines for the field.
  Worker field_worker_{Worker::Priority::background}, geometry_worker_{Worker::Priority::background},
      reading_worker_;
  unsigned results_seen_ = 0;

  std::unique_ptr<FieldEvaluator> evaluator_;
  std::shared_ptr<WorkerState> worker_state_;
  Figure figure_;
  LiveField field_;
  GlPainter painter_;
  FigureSpec spec_;
  CameraMotion camera_;
  Stopwatch since_final_;
  unsigned document_ = 0;
  bool large_scene_overlaps_ = false;
  Latest<FigureSpec, GeometryPtr> geometry_;
  Memo<SnapshotPtr, SnapshotPtr> applied_;
  Latest<std::tuple<unsigned, Viewport, bool>, Scales> fitted_scales_;
  Latest<std::pair<SnapshotPtr, glm::dvec3>, Reading> reading_;
  Latest<std::pair<SnapshotPtr, ChargeId>, std::pair<ChargeId, ChargeReading>> interaction_;
  Memo<std::pair<SnapshotPtr, std::size_t>, BodyForce> body_force_;
};

}  // namespace efield
