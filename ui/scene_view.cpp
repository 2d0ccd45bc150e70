#include "ui/scene_view.hpp"

#include "platform/host.hpp"

namespace efield {
namespace {

bool is_slow_to_derive(const FigureSpec& spec) {
  constexpr std::size_t kMostChargesForQuickEnergy = 1000;
  constexpr std::size_t kMostQuickSourcesInBrowser = 24;
  constexpr std::size_t kMostQuickSourcesInSpace = 48;
  const World& world = spec.snapshot->world;
  if (spec.viewport.view.camera.mode == ViewMode::space &&
      (in_browser() || !world.bodies.empty() || spec.snapshot->field.cost() > kMostQuickSourcesInSpace))
    return true;
  return is_large_scene(world) ||
         spec.snapshot->field.cost() > (in_browser() ? kMostQuickSourcesInBrowser : kLargestSmallScene) ||
         (world.charges.size() > kMostChargesForQuickEnergy &&
          has_kind(spec.instruments, InstrumentKind::energy_plot));
}

}  // namespace

SceneView::SceneView(const Font& font, const Engine& engine) : figure_(font), painter_(font) {
  set_engine(engine);
}

void SceneView::set_engine(const Engine& engine) {
  // All evaluators are created before any is replaced, since creating one may fail.
  auto own = engine.make_field_evaluator(), workers = engine.make_field_evaluator();
  field_.set_engine(engine.make_field_evaluator());
  evaluator_ = std::move(own);
  worker_state_ = std::make_shared<WorkerState>(std::move(workers));
  forget_results();
}

void SceneView::forget_results() {
  field_.clear();
  geometry_.clear();
  fitted_scales_.clear();
  reading_.clear();
  interaction_.clear();
  since_final_.restart();
}

void SceneView::paint(Editor& editor, glm::ivec2 size, const Style& style, bool hold_scales) {
  const Document& document = editor.document();
  const bool new_document = std::exchange(document_, editor.document_number()) != editor.document_number();
  if (new_document) forget_results(), camera_.stop_glide();
  // Under the line law nothing changes along z, so no other slice has more to show.
  if (editor.snapshot()->world.constants.law == ForceLaw::line) editor.view().slice = {};
  const bool forces = document.display.layers.has(Layer::forces);
  spec_ = {editor.snapshot(),
           {camera_.advance(editor.view(), hold_scales), size.x, size.y},
           style,
           spec_.scales,
           document.markup.title,
           document.display,
           editor.instruments(),
           forces ? editor.selection().single() : std::nullopt,
           &editor.simulation().recording(),
           !style.dock};

  spec_.conceal(document.concealed());
  if (!document.display.own_field)
    spec_.applied = applied_.get(spec_.snapshot, [&] { return without_own_fields(spec_.snapshot); });
  if (const LessonStep* step = document.shown_step()) spec_.caption = step->caption;
  if (const auto& question = editor.lesson().question) spec_.question = question->text;
  if (!hold_scales || new_document) update_scales(editor, new_document);

  if (is_slow_to_derive(spec_)) {
    FigureSpec detached = spec_.without_camera();
    detached.recording = nullptr;  // the worker must not read it while this thread appends to it
    const auto derive = [detached, state = worker_state_,
                         journal = LoopJournal()](const std::stop_token& stop) mutable {
      std::optional<GeometryPtr> geometry;
      journal.run_slice(slice_seconds(), [&] {
        geometry = state->cache.derive(detached, *state->evaluator, stop, in_browser() ? &journal : nullptr);
      });
      return geometry;
    };
    const GeometryPtr latest = geometry_.get(detached, &geometry_worker_, derive).value_or(nullptr);
    figure_.draw(spec_, latest);
    large_scene_overlaps_ = latest && latest->large_scene_overlaps;
  } else {
    geometry_.clear();
    large_scene_overlaps_ = false;
    figure_.draw(spec_, *evaluator_);
  }
  const DisplayList& list = drawing().list;
  if (!list.needs_field()) field_.clear();
  if (field_.is_final() || !list.needs_field()) since_final_.restart();
  const FieldTexture* field =
      list.needs_field() ? field_.update(list.field.sources, list.field.view, *evaluator_, field_worker_)
                         : nullptr;
  painter_.paint(list, field, {0, 0, size.x, size.y});
}

void SceneView::paint_over(std::span<const Item> items) {
  painter_.paint_over(items, {0, 0, spec_.viewport.width, spec_.viewport.height});
}

// Only edits and changes of view lead to a new fit, so scales also hold still while charges move.
void SceneView::update_scales(const Editor& editor, bool new_document) {
  Worker* worker = new_document ? nullptr : worker_for(*spec_.snapshot, geometry_worker_);
  const FigureSpec still = spec_.without_camera();
  const auto& fitted =
      fitted_scales_.get({editor.revision(), still.viewport, still.display.own_field}, worker,
                         [still, state = worker_state_, own = worker == nullptr ? evaluator_.get() : nullptr](
                             const std::stop_token& /*stop*/) {
                           return fit_scales(still, own != nullptr ? *own : *state->evaluator);
                         });
  if (fitted && (new_document || !spec_.scales.close_to(*fitted))) spec_.scales = *fitted;
}

const std::optional<Reading>& SceneView::reading_at(const SnapshotPtr& snapshot, glm::dvec3 point) {
  return reading_.get({snapshot, point}, worker_for(*snapshot, reading_worker_),
                      [snapshot, point](const std::stop_token& /*stop*/) { return probe(*snapshot, point); });
}

std::optional<ChargeReading> SceneView::interaction_on(const SnapshotPtr& snapshot, ChargeId id) {
  if (snapshot->fault) return std::nullopt;
  const auto& found =
      interaction_.get({snapshot, id}, worker_for(*snapshot, reading_worker_),
                       [snapshot, id](const std::stop_token& /*stop*/) {
                         return std::pair(id, read_charge(*snapshot, snapshot->world.index_of(id).value()));
                       });
  return found && found->first == id ? std::optional(found->second) : std::nullopt;
}

const BodyForce& SceneView::force_on(const SnapshotPtr& snapshot, std::size_t body) {
  return body_force_.get({snapshot, body}, [&] { return force_on_body(*snapshot, body); });
}

unsigned SceneView::results() const {
  return field_worker_.finished() + geometry_worker_.finished() + reading_worker_.finished();
}

bool SceneView::working() const {
  return field_worker_.submitted() + geometry_worker_.submitted() + reading_worker_.submitted() != results();
}

}  // namespace efield
