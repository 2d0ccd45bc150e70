#pragma once

#include "scene/lesson/question.hpp"
#include "ui/widgets/form.hpp"

namespace efield {

/// The field under a scene's question, which checks what is typed into it.
class AnswerBox {
 public:
  /// In pixels.
  static double height();
  /// `document` tells the scenes apart, since each starts with an empty field.
  void draw(const Question& question, unsigned document, Point corner, double most_width, Form& form);

  [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }

 private:
  std::pair<Question, unsigned> asked_;
  std::string typed_;
  std::optional<Verdict> verdict_;
};

}  // namespace efield
