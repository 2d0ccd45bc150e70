#include "render/export/slides.hpp"

#include "physics/playback/playback_speed.hpp"
#include "platform/errors.hpp"
#include "render/export/recorded_run.hpp"
#include "render/export/vector_page.hpp"
#include "render/export/vector_writers.hpp"

namespace efield {
namespace {

/// Walks through one scene's steps as a clicker would.
class StepWalk {
 public:
  StepWalk(Scene scene, Engine engine)
      : scene_(std::move(scene)), engine_(std::move(engine)), start_(make_snapshot(scene_.world)) {
    if (start_->fault) throw InputError(scene_.title + ": " + start_->fault->with_keys(scene_.world));
    if (!scene_.lesson.steps.empty()) begin_step(0);
  }

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] std::size_t count() const { return std::max<std::size_t>(scene_.lesson.steps.size(), 1); }

  /// Returns whether the present step has played to its end.
  bool play() {
    if (frames_left_ > 0 && run_->advance_to(until_ - frame_time_ * (frames_left_ - 1)))
      frames_left_ = run_->is_at_gate() ? 0 : frames_left_ - 1;
    return frames_left_ == 0;
  }

  /// Returns false if there is none.
  bool next_step() {
    if (++index_ < count()) begin_step(scene_.lesson.steps[index_ - 1].time);
    return index_ < count();
  }

  /// It refers to this object's recording.
  FigureSpec figure(const Slides& slides, FieldEvaluator& evaluator) const {
    const bool has_steps = !scene_.lesson.steps.empty();
    Scene shown = has_steps ? at_step(scene_, scene_.lesson.steps[index_]) : scene_;
    if (slides.adjust) slides.adjust(shown);
    FigureSpec spec = figure_of(shown, slides.size.x, slides.size.y, evaluator, *start_);
    if (has_steps) spec.caption = scene_.lesson.steps[index_].caption;
    if (run_) spec.show(on_host(run_->snapshot())), spec.recording = &run_->recording();
    return spec;
  }

  void continue_on(const Engine& engine) {
    engine_ = engine;
    if (run_) run_->continue_on(engine);
  }

 private:
  void begin_step(double time_before) {
    constexpr double kSecondsWithoutEnd = 5;
    constexpr int kFrames = 400;  // which make the trails smooth
    const LessonStep& step = scene_.lesson.steps[index_];
    const RunChange change = run_change(step, time_before, run_ ? run_->snapshot()->time : 0);
    if (change == RunChange::rewind) run_.reset();
    if (change == RunChange::none || step.time == 0 || !start_->has_movers) return;
    if (!run_)
      run_.emplace(start_, engine_, gates_of(scene_.instruments),
                   has_kind(scene_.instruments, InstrumentKind::energy_plot));
    const double now = run_->snapshot()->time;
    const double speed =
        scene_.display.playback_speed.value_or(default_playback_speed(scene_.world, step.view, *start_));
    until_ = step.time == LessonStep::kPlaysOn ? now + kSecondsWithoutEnd * speed : step.time;
    frames_left_ = is_large_scene(scene_.world) ? 1 : kFrames;
    frame_time_ = (until_ - now) / frames_left_;
  }

  Scene scene_;
  Engine engine_;
  SnapshotPtr start_;
  std::size_t index_ = 0;
  std::optional<RecordedRun> run_;
  double until_ = 0, frame_time_ = 0;
  int frames_left_ = 0;
};

/// One step, in any format.
class StepExport final : public ExportJob {
 public:
  StepExport(Slides slides, PictureRenderer& renderer, std::filesystem::path path)
      : slides_(std::move(slides)),
        renderer_(renderer),
        path_(std::move(path)),
        walk_(slides_.scene(0), renderer.engine()) {}

  std::optional<std::filesystem::path> step() override {
    if (picture_) return picture_->step();
    if (walk_.play() && (walk_.index() == slides_.only_step || !walk_.next_step()))
      picture_ = export_picture(walk_.figure(slides_, renderer_.evaluator()), renderer_, path_);
    return std::nullopt;
  }

  [[nodiscard]] double progress() const override { return picture_ ? picture_->progress() : 0; }
  void continue_on(const Engine& engine) override {
    walk_.continue_on(engine);
    picture_ ? picture_->continue_on(engine) : renderer_.set_engine(engine);
  }

 private:
  Slides slides_;
  PictureRenderer& renderer_;
  std::filesystem::path path_;
  StepWalk walk_;
  std::unique_ptr<ExportJob> picture_;
};

class SlidesExport final : public ExportJob {
 public:
  SlidesExport(Slides slides, PictureRenderer& renderer, const std::filesystem::path& path)
      : slides_(std::move(slides)), renderer_(renderer), file_(path), pdf_(slides_.title, renderer.font()) {}

  std::optional<std::filesystem::path> step() override {
    if (scenes_done_ == slides_.scene_count) {
      file_.write(pdf_.finish());
      return file_.commit();
    }
    if (!walk_) {
      walk_.emplace(slides_.scene(scenes_done_), renderer_.engine());
    } else if (!page_) {
      if (walk_->play()) page_.emplace(walk_->figure(slides_, renderer_.evaluator()), renderer_);
    } else if (page_->step()) {
      pdf_.add_page(page_->list(), page_->field());
      page_.reset();
      if (!walk_->next_step()) walk_.reset(), ++scenes_done_;
    }
    return std::nullopt;
  }

  [[nodiscard]] double progress() const override {
    const double within =
        walk_ ? static_cast<double>(walk_->index()) / static_cast<double>(walk_->count()) : 0;
    return (static_cast<double>(scenes_done_) + within) / static_cast<double>(slides_.scene_count);
  }

  void continue_on(const Engine& engine) override {
    if (walk_) walk_->continue_on(engine);
    page_ ? page_->set_engine(engine) : renderer_.set_engine(engine);
  }

 private:
  Slides slides_;
  PictureRenderer& renderer_;
  AtomicFile file_;
  PdfWriter pdf_;
  std::size_t scenes_done_ = 0;
  std::optional<StepWalk> walk_;
  std::optional<VectorPage> page_;
};

}  // namespace

std::unique_ptr<ExportJob> export_slides(Slides slides, PictureRenderer& renderer,
                                         const std::filesystem::path& path) {
  if (slides.only_step) return std::make_unique<StepExport>(std::move(slides), renderer, path);
  return std::make_unique<SlidesExport>(std::move(slides), renderer, path);
}

}  // namespace efield
