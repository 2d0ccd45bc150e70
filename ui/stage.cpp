#include "ui/stage.hpp"

namespace efield {
namespace {

bool takes_long_to_survey(const FigureSpec& spec) {
  constexpr std::size_t kMostChargesForQuickEnergy = 1000;
  const World& world = spec.snapshot->world;
  return is_crowd(world) || spec.snapshot->sources.field.cost() > kLargestSmallScene ||
         (world.charges.size() > kMostChargesForQuickEnergy &&
          std::ranges::count(spec.instruments, InstrumentKind::energy_plot, &Instrument::kind) > 0);
}

}  // namespace

Stage::Stage(const Font& font, const Engine& engine) : figure_(font), painter_(font) { set_engine(engine); }

void Stage::set_engine(const Engine& engine) {
  // All are made before any is replaced, since making one may fail.
  auto own = engine.make_field_evaluator(), surveying = engine.make_field_evaluator();
  field_.set_engine(engine.make_field_evaluator());
  evaluator_ = std::move(own);
  office_ = std::make_shared<Office>(std::move(surveying));
  forget_results();
}

void Stage::forget_results() {
  field_.clear();
  survey_.clear();
  fitted_scales_.clear();
  reading_.clear();
  interaction_.clear();
  since_final_.restart();
}

void Stage::paint(Lab& lab, glm::ivec2 size, const Style& style, bool hold_scales) {
  const Document& document = lab.document();
  const bool forces = document.display.layers.has(Layer::forces);
  spec_ = {lab.snapshot(),
           {document.view, size.x, size.y},
           style,
           spec_.scales,
           document.annotations.title,
           document.display,
           lab.instruments(),
           forces ? lab.selection().single() : std::nullopt,
           &lab.simulation().recording(),
           !style.dock};
  const bool new_document = std::exchange(document_, lab.document_number()) != lab.document_number();
  if (new_document) forget_results();
  if (!hold_scales || new_document) update_scales(lab, new_document);

  if (takes_long_to_survey(spec_)) {
    FigureSpec detached = spec_;
    detached.recording = nullptr;  // this thread adds to it
    const auto survey = [detached, office = office_](const std::stop_token& stop) {
      return office->surveyor.survey(detached, *office->evaluator, stop);
    };
    const SurveyPtr latest = survey_.get(detached, &survey_worker_, survey).value_or(nullptr);
    figure_.draw(spec_, latest);
    crowd_overlaps_ = latest && latest->crowd_overlaps;
  } else {
    survey_.clear();
    crowd_overlaps_ = false;
    figure_.draw(spec_, *evaluator_);
  }
  const DisplayList& list = drawing().list;
  if (!list.needs_field()) field_.clear();
  if (field_.is_final() || !list.needs_field()) since_final_.restart();
  const FieldTexture* field = list.needs_field() ? field_.update(spec_.snapshot->sources.field,
                                                                 spec_.viewport, *evaluator_, field_worker_)
                                                 : nullptr;
  painter_.paint(list, field, {0, 0, size.x, size.y});
}

void Stage::paint_over(std::span<const Item> items) {
  painter_.paint_over(items, {0, 0, spec_.viewport.width, spec_.viewport.height});
}

// Only edits and changes of view lead to a new fit, so scales also hold still while charges move.
void Stage::update_scales(const Lab& lab, bool new_document) {
  Worker* worker = new_document ? nullptr : worker_for(*spec_.snapshot, survey_worker_);
  const auto& fitted = fitted_scales_.get(
      {lab.revision(), spec_.viewport}, worker,
      [snapshot = spec_.snapshot, viewport = spec_.viewport, office = office_,
       own = worker == nullptr ? evaluator_.get() : nullptr](const std::stop_token& /*stop*/) {
        return fit_scales(*snapshot, viewport, own != nullptr ? *own : *office->evaluator);
      });
  if (fitted && (new_document || !spec_.scales.close_to(*fitted))) spec_.scales = *fitted;
}

const std::optional<Reading>& Stage::reading_at(const SnapshotPtr& snapshot, glm::dvec3 point) {
  return reading_.get({snapshot, point}, worker_for(*snapshot, gauge_worker_),
                      [snapshot, point](const std::stop_token& /*stop*/) {
                        return probe(snapshot->world, snapshot->sources, point);
                      });
}

std::optional<Interaction> Stage::interaction_on(const SnapshotPtr& snapshot, ChargeId id) {
  if (snapshot->sources.fault) return std::nullopt;
  const auto& found = interaction_.get(
      {snapshot, id}, worker_for(*snapshot, gauge_worker_), [snapshot, id](const std::stop_token& /*stop*/) {
        return std::pair(id, interaction_of(snapshot->sources, snapshot->world.index_of(id).value()));
      });
  return found && found->first == id ? std::optional(found->second) : std::nullopt;
}

unsigned Stage::results() const {
  return field_worker_.finished() + survey_worker_.finished() + gauge_worker_.finished();
}

bool Stage::working() const {
  return field_worker_.submitted() + survey_worker_.submitted() + gauge_worker_.submitted() != results();
}

}  // namespace efield
