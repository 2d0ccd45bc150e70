#include "ui/deck.hpp"

#include <algorithm>

#include "platform/errors.hpp"
#include "scene/examples.hpp"
#include "scene/import/formats.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

std::string sort_key(const std::string& name) {
  constexpr std::size_t kDigits = 12;
  std::string key;
  for (std::size_t i = 0; i < name.size();) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", i), name.size());
    if (end > i) {
      key += std::string(kDigits - std::min(kDigits, end - i), '0') + name.substr(i, end - i);
      i = end;
    } else {
      const char c = name[i++];
      key += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }
  return key;
}

Deck deck_of_folder(const fs::path& folder) {
  Deck deck;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!entry.path().filename().string().starts_with('.') && holds_scene(entry.path()))
      deck.cards.push_back({entry.path().string()});
  }
  if (deck.cards.empty())
    throw InputError(folder.string() + ": " + (error ? error.message() : "this folder has no scenes"));
  std::ranges::sort(deck.cards, natural_less, &Deck::Card::source);
  return deck;
}

}  // namespace

bool natural_less(const std::string& a, const std::string& b) {
  return std::pair(sort_key(a), a) < std::pair(sort_key(b), b);
}

Deck Deck::around(const std::string& scene) {
  std::error_code ignored;
  if (fs::is_directory(scene, ignored)) return deck_of_folder(scene);
  Deck deck;
  for (const std::string_view name : example_names()) deck.cards.push_back({std::string(name)});
  if (const auto index = deck.find(scene)) {
    deck.shown = *index;
  } else {
    deck.cards.insert(deck.cards.begin(), {scene});
  }
  return deck;
}

void Deck::turn_to(const std::string& source) {
  if (cards[shown].source.empty()) {
    cards.erase(cards.begin() + static_cast<std::ptrdiff_t>(shown));
  } else {
    ++shown;
  }
  if (const auto known = source.empty() ? std::nullopt : find(source)) {
    shown = *known;
    cards[shown].parked.reset();
  } else {
    cards.insert(cards.begin() + static_cast<std::ptrdiff_t>(shown), {source});
  }
}

std::optional<std::size_t> Deck::find(const std::string& source) const {
  const auto card = std::ranges::find_if(cards, [&](const Card& candidate) {
    std::error_code ignored;
    return candidate.source == source || fs::equivalent(candidate.source, source, ignored);
  });
  if (card == cards.end()) return std::nullopt;
  return card - cards.begin();
}

}  // namespace efield
