#include "ui/file_commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "figure/plot_data.hpp"
#include "platform/desktop.hpp"
#include "platform/errors.hpp"
#include "scene/plain_text.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

Document read_document(Workbench& bench, const std::string& source) {
  const LoadedScene loaded = open_scene(source);
  for (const std::string& warning : loaded.warnings) bench.notices.complain(warning);
  return Document::from(loaded);
}

/// Returns the document that was shown before.
Document show(Workbench& bench, Document document) {
  bench.pointer.cancel();
  if (bench.chosen_theme) document.display.theme = *bench.chosen_theme;
  return bench.lab.exchange(std::move(document));
}

/// Shows a document in place of the present one, whose unsaved edits go.
void replace_shown(Workbench& bench, Document document, const std::string& source) {
  show(bench, std::move(document));
  bench.deck.turn_to(source);
}

void after_settling_edits(Workbench& bench, const Command& then) {
  if (!bench.lab.document().edited()) return then(bench);
  bench.dialogs.open(make_question(
      "Unsaved changes", fmt::format("Save the changes to “{}” first?", bench.lab.document().name()),
      {{"Save", [then](Workbench& later) { save(later, then); }}, {"Discard changes", then}}));
}

void write_document(Workbench& bench, const fs::path& path, const Command& then) {
  save_scene(bench.lab.document().scene(), path);
  if (bench.lab.document().path != path) {
    bench.deck.turn_to(path.string());
    bench.preferences.remember(path.string());
  }
  bench.lab.mark_saved(path);
  bench.notices.inform("Saved " + path.string());
  if (then) then(bench);
}

std::vector<std::size_t> edited_cards(const Workbench& bench) {
  std::vector<std::size_t> cards;
  if (bench.lab.document().edited()) cards.push_back(bench.deck.shown);
  for (std::size_t i = 0; i < bench.deck.cards.size(); ++i) {
    if (const auto& parked = bench.deck.cards[i].parked; parked && parked->edited()) cards.push_back(i);
  }
  return cards;
}

/// Letters and digits only, so that no title can name another folder.
std::string file_stem(const std::string& title) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  for (const char c : title) {
    if (stem.size() >= kLongest && !continues_letter(c)) break;
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      stem += c;
    } else if (c >= 'A' && c <= 'Z') {
      stem += static_cast<char>(c - 'A' + 'a');
    } else if (!stem.empty() && stem.back() != '-' && c != '\'') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "scene" : stem;
}

}  // namespace

void show_card(Workbench& bench, std::size_t index) {
  Deck& deck = bench.deck;
  if (index == deck.shown) return;
  Deck::Card& card = deck.cards[index];
  std::optional<Document> parked = std::exchange(card.parked, std::nullopt);
  deck.cards[deck.shown].parked =
      show(bench, parked ? std::move(*parked) : read_document(bench, card.source));
  deck.shown = index;
}

void step_through_deck(Workbench& bench, int direction) {
  for (std::size_t index = bench.deck.shown + direction; index < bench.deck.cards.size();
       index += direction) {
    try {
      return show_card(bench, index);
    } catch (const InputError& error) {
      bench.notices.complain(error.what());
    }
  }
  bench.notices.inform(direction > 0 ? "This is the last scene." : "This is the first scene.");
}

void show_example(Workbench& bench, const std::string& name) {
  if (!bench.deck.find(name)) bench.deck.cards.push_back({name});
  const std::size_t card = bench.deck.find(name).value_or(0);
  if (bench.lab.document().edited() && card != bench.deck.shown) {
    bench.notices.inform(
        fmt::format("Your edits to “{}” are kept under File, Unsaved scenes.", bench.lab.document().name()));
  }
  show_card(bench, card);
}

void show_recovered(Workbench& bench, Document document, std::string source) {
  Deck& deck = bench.deck;
  auto card = source.empty() ? std::nullopt : deck.find(source);
  if (card && std::ranges::count(edited_cards(bench), *card) > 0) {
    card.reset();
    source.clear();
    document.path.clear();
  }
  if (card == deck.shown) {
    show(bench, std::move(document));
    return;
  }
  if (!card) deck.cards.push_back({std::move(source)});
  const std::size_t index = card.value_or(deck.cards.size() - 1);
  deck.cards[index].parked = std::move(document);
  show_card(bench, index);
}

void new_scene(Workbench& bench) {
  after_settling_edits(bench, [](Workbench& later) { replace_shown(later, Document::from({}), ""); });
}

void open_file(Workbench& bench, const std::string& path) {
  // It may have edits waiting in the deck, which must be asked about too.
  Document document = read_document(bench, path);
  if (const auto card = bench.deck.find(path)) show_card(bench, *card);
  after_settling_edits(bench, [path, document = std::move(document)](Workbench& later) {
    // If the answer was to save over this very file, what was read before is out of date.
    replace_shown(
        later, later.deck.find(path) == later.deck.shown ? Document::from(open_scene(path)) : document, path);
    later.preferences.remember(fs::absolute(path).string());
  });
}

void choose_and_open(Workbench& bench) {
  bench.dialogs.open(
      make_file_dialog({"Open a scene", suggested_path(bench, "").remove_filename(), ".json", false,
                        [](Workbench& later, const fs::path& path) { open_file(later, path.string()); }}));
}

void save(Workbench& bench, const Command& then) {
  const Document& document = bench.lab.document();
  if (extension_of(document.path) != ".json") return save_as(bench, then);
  const FileTime written = time_written(document.path);
  const bool changed = written && written != document.written;
  if (!changed && !document.has_extras) return write_document(bench, fs::path(document.path), then);
  bench.dialogs.open(make_question(
      "Save over the original?",
      fmt::format("“{}” has {}, which saving over it would drop.", document.name(),
                  changed ? "changes from another window or program" : "comments or unknown keys"),
      {{"Save as…", [then](Workbench& later) { save_as(later, then); }},
       {"Save anyway",
        [then, path = document.path](Workbench& later) { write_document(later, path, then); }}}));
}

void save_as(Workbench& bench, const Command& then) {
  bench.dialogs.open(make_file_dialog(
      {"Save the scene", suggested_path(bench, ".json"), ".json", true,
       [then](Workbench& later, const fs::path& path) { write_document(later, path, then); }}));
}

void quit(Workbench& bench) {
  const Command leave = [](Workbench& later) { later.quitting = true; };
  const std::vector<std::size_t> edited = edited_cards(bench);
  if (edited.empty() && bench.exports.busy())
    bench.notices.inform("Finishing the export first. Esc cancels it.");
  if (edited.empty()) return leave(bench);
  show_card(bench, edited[0]);
  const std::string others =
      edited.size() == 1 ? "" : fmt::format(" So have {} other scenes.", edited.size() - 1);
  bench.dialogs.open(make_question(
      "Unsaved changes", fmt::format("“{}” has unsaved changes.{}", bench.lab.document().name(), others),
      {{"Save", [](Workbench& later) { save(later, quit); }}, {"Quit without saving", leave}}));
}

void rescue_edits(Workbench& bench) {
  for (const std::size_t card : edited_cards(bench)) {
    show_card(bench, card);
    fs::create_directories(state_folder());
    AtomicFile file(state_folder() / fmt::format("unsaved-{}.json", timestamp()),
                    AtomicFile::IfExists::number);
    write_scene(bench.lab.document().scene(), [&](std::string_view text) { file.write(text); });
    const fs::path path = file.commit();
    bench.preferences.remember(path.string());
    fmt::print(stderr, "efield: unsaved changes to {} are in {}\n", bench.lab.document().name(),
               path.string());
  }
}

FigureSpec picture_spec(Workbench& bench, int width, int height) {
  FigureSpec spec = bench.stage.spec();
  spec.viewport = {bench.lab.view(), width, height};
  spec.style = Style::for_picture(width, height);
  spec.show_clock = true;
  return spec;
}

void take_screenshot(Workbench& bench) {
  const Viewport viewport = bench.stage.spec().viewport;
  FigureSpec spec = picture_spec(bench, viewport.width, viewport.height);
  spec.style = {bench.stage.spec().style.scale};
  const fs::path folder =
      fs::absolute(bench.screenshot_folder.empty() ? pictures_folder() : bench.screenshot_folder);
  std::error_code reported_on_writing;
  fs::create_directories(folder, reported_on_writing);
  bench.exports.start(
      bench.lab.simulation().engine(), [=](const Engine& /*engine*/, PictureRenderer& renderer) {
        return export_picture(spec, renderer, folder / fmt::format("efield-{}.png", timestamp()),
                              AtomicFile::IfExists::number);
      });
}

void export_plot(Workbench& bench, std::size_t instrument) {
  const Instrument& plot = bench.lab.instruments()[instrument];
  const SnapshotPtr snapshot = bench.lab.snapshot();
  const bool energy = plot.kind == InstrumentKind::energy_plot;
  const std::vector<EnergySample>& recorded = bench.lab.simulation().recording().energies();
  PlotData data = energy ? energy_data(recorded.empty() ? present_energy(*snapshot) : recorded,
                                       snapshot->world.constants.law, plot.electronvolts)
                         : profile_data(*snapshot, plot, bench.lab.view().centre.z);
  bench.dialogs.open(
      make_file_dialog({"Export the plot", suggested_path(bench, energy ? "-energy.csv" : "-line.csv"),
                        ".csv", true, [data = std::move(data)](Workbench& later, const fs::path& path) {
                          save_csv(data, path);
                          later.notices.inform("Saved " + path.string());
                        }}));
}

fs::path suggested_path(const Workbench& bench, const std::string& ending) {
  const Document& document = bench.lab.document();
  if (!document.path.empty()) return document.path.parent_path() / (document.path.stem().string() + ending);
  std::error_code ignored;
  return fs::current_path(ignored) / (file_stem(document.annotations.title) + ending);
}

}  // namespace efield
