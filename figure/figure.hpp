#pragma once

#include <memory>
#include <utility>

#include "figure/instrument_layer.hpp"
#include "figure/layers.hpp"
#include "figure/survey.hpp"

namespace efield {

/// The picture of a scene as it was saved, at any size.
FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator,
                     const WorldSources& earlier = {});

struct Drawing {
  DisplayList list;
  std::vector<Grip> grips;
};

/// Turns snapshots into display lists, and keeps the costly geometry for as long as it holds.
class Figure {
 public:
  explicit Figure(const Font& font) : font_(font) {}

  /// Both are valid until the next call. The second draws the given survey, even if that is of an earlier
  /// moment.
  const Drawing& draw(const FigureSpec& spec, FieldEvaluator& evaluator);
  const Drawing& draw(const FigureSpec& spec, const SurveyPtr& survey);

  [[nodiscard]] const Drawing& last_drawing() const { return drawing_.value(); }
  [[nodiscard]] const ChargesInView& charges_in_view() const { return in_view_; }

 private:
  Drawing compose(const FigureSpec& spec, const Survey& survey);

  const Font& font_;
  Surveyor surveyor_;
  ChargesInView in_view_;
  Memo<FigureSpec, SurveyPtr> survey_;
  Memo<std::pair<FigureSpec, SurveyPtr>, Drawing> drawing_;
};

}  // namespace efield
