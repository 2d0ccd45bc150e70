#include <fmt/core.h>

#include <limits>

#include "scene/generators.hpp"
#include "scene/presets.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/editor.hpp"
#include "ui/widgets/form.hpp"

namespace efield {
namespace {

void add_generated(Editor& editor, Notices& notices, const Generator& generator) {
  Selection added;
  editor.edit("Generate charges", [&](World& world) {
    added.charges = generate(generator, world);
    if (generator.wants_soft_radius()) world.constants.radius = generator.spacing() / 2;
  });
  editor.select(std::move(added));
  if (generator.wants_soft_radius()) {
    notices.inform(
        fmt::format("The radius is now {}, half the spacing, so that so many charges move at a useful pace.",
                    format_quantity(generator.spacing() / 2, Dimension::length)));
  }
}

class GeneratorDialog final : public Dialog {
 public:
  GeneratorDialog(Editor& editor, Form& form) : editor_(editor), form_(form) {
    const Charge typical =
        make_charge(ChargePreset::positive, without_secrets(editor.snapshot()->world, editor.concealed()));
    generator_ = {.centre = editor.view().slice_centre(),
                  .size = editor.view().height / 2,
                  .q = typical.q,
                  .mass = typical.mass};
  }

  [[nodiscard]] const char* title() const override { return "Add many charges"; }

  bool draw(DialogHost& host) override {
    constexpr std::array kNames{"Row", "Ring", "Lattice", "Random cloud", "Ball"};
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      if (i > 0) ImGui::SameLine();
      if (radio_button(kNames[i], generator_.pattern == static_cast<Pattern>(i)))
        generator_.pattern = static_cast<Pattern>(i);
    }
    const bool lattice = generator_.pattern == Pattern::lattice;
    integer_row(lattice ? "Per side" : "Number", generator_.count, 1,
                lattice ? 2000 : static_cast<int>(kMaxCharges), "How many charges to add.");
    const auto edit = [&](const char* label, double& value, Measure measure, std::string_view help) {
      measure.dimension = under(editor_.snapshot()->world.constants.law, measure.dimension);
      value = form_.quantity(label, value, measure, help).value_or(value);
    };
    edit("Size", generator_.size, {Dimension::length, Sign::positive},
         "The length, side or diameter. The pattern is centred in the view.");
    edit("Each charge", generator_.q, {Dimension::charge}, "The charge of each.");
    edit("Each mass", generator_.mass, {Dimension::mass, Sign::positive}, "The mass of each.");
    if (generator_.pattern == Pattern::cloud || generator_.pattern == Pattern::ball)
      integer_row("Seed", generator_.seed, 0, std::numeric_limits<int>::max(),
                  "The same seed gives the same cloud.");
    checkbox("Alternate signs", &generator_.alternate);
    tooltip("Give every other charge the opposite sign.");
    ImGui::SameLine();
    checkbox("Pinned", &generator_.fixed);
    tooltip("Hold them in place when the scene plays.");
    return confirm_or_cancel("Add", [&] {
      host.defer([&editor = editor_, &notices = form_.notices(), generator = generator_] {
        add_generated(editor, notices, generator);
      });
    });
  }

 private:
  Editor& editor_;
  Form& form_;
  Generator generator_;
};

}  // namespace

std::unique_ptr<Dialog> make_generator_dialog(Editor& editor, Form& form) {
  return std::make_unique<GeneratorDialog>(editor, form);
}

}  // namespace efield
