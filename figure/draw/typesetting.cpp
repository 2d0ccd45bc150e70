#include "figure/draw/typesetting.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "platform/text_encoding.hpp"
#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

using Symbol = std::pair<std::string_view, std::string_view>;
constexpr auto kLetters = std::to_array<Symbol>(
    {{"alpha", "α"}, {"beta", "β"},   {"gamma", "γ"},  {"delta", "δ"}, {"epsilon", "ε"}, {"varepsilon", "ε"},
     {"zeta", "ζ"},  {"eta", "η"},    {"theta", "θ"},  {"iota", "ι"},  {"kappa", "κ"},   {"mu", "μ"},
     {"nu", "ν"},    {"xi", "ξ"},     {"pi", "π"},     {"rho", "ρ"},   {"sigma", "σ"},   {"tau", "τ"},
     {"phi", "ϕ"},   {"varphi", "φ"}, {"chi", "χ"},    {"psi", "ψ"},   {"omega", "ω"},   {"Gamma", "Γ"},
     {"Delta", "Δ"}, {"Theta", "Θ"},  {"Lambda", "Λ"}, {"Pi", "Π"},    {"Sigma", "Σ"},   {"Phi", "Φ"},
     {"Psi", "Ψ"},   {"Omega", "Ω"},  {"ell", "ℓ"},    {"nabla", "∇"}, {"partial", "∂"}, {"lambda", "λ"}});
constexpr auto kOperators = std::to_array<Symbol>(
    {{"cdot", "·"},  {"times", "×"}, {"pm", "±"},         {"approx", "≈"}, {"propto", "∝"}, {"ne", "≠"},
     {"neq", "≠"},   {"le", "≤"},    {"leq", "≤"},        {"ge", "≥"},     {"geq", "≥"},    {"ll", "≪"},
     {"gg", "≫"},    {"to", "→"},    {"rightarrow", "→"}, {"infty", "∞"},  {"sum", "Σ"},    {"int", "∫"},
     {"oint", "∮"},  {"perp", "⊥"},  {"parallel", "∥"},   {"circ", "∘"},   {"degree", "°"}, {"sin", "sin"},
     {"cos", "cos"}, {"tan", "tan"}, {"ln", "ln"},        {"left", ""},    {"right", ""}});

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Puts `part` into `whole`, scaled and with its origin at `at`.
void put(const Formula& part, Point at, double scale, Formula& whole) {
  for (const Formula::Run& run : part.runs)
    whole.runs.push_back({run.text, at + scale * run.at, scale * run.size});
  for (std::vector<Point> rule : part.rules) {
    for (Point& point : rule) point = at + scale * point;
    whole.rules.push_back(std::move(rule));
  }
  whole.width = std::max(whole.width, at.x + scale * part.width);
  whole.ascent = std::max(whole.ascent, scale * part.ascent - at.y);
  whole.descent = std::max(whole.descent, scale * part.descent + at.y);
}

/// Removes the dollars round formulas. By Pandoc's rule, those of "$5 or $6" are not such.
std::string without_dollars(std::string_view text) {
  std::string plain(text);
  for (std::size_t open = plain.find('$'); open != std::string::npos; open = plain.find('$', open + 1)) {
    const std::size_t close = plain.find('$', open + 1);
    if (close == std::string::npos) break;
    const bool is_escaped = open > 0 && plain[open - 1] == '\\';
    if (is_escaped || close == open + 1 || is_blank(plain[open + 1]) || is_blank(plain[close - 1]) ||
        is_digit(plain[close + 1]))
      continue;
    plain.erase(close, 1).erase(open, 1);
  }
  return plain;
}

class Typesetter {
 public:
  Typesetter(std::string_view text, const Font& font, Weight weight)
      : rest_(text), font_(font), weight_(weight) {}

  /// Reads up to the end or, within braces, to the closing one.
  Formula sequence(bool in_braces) {
    Formula line;
    std::string pending;  // plain text stays in one run, so that it is shaped as a whole
    const auto flush = [&] { put(plain(std::exchange(pending, {})), {line.width, 0}, 1, line); };
    while (!rest_.empty() && !(in_braces && take(rest_, "}"))) {
      if (starts_script()) {
        flush();
        add_scripts(line);
      } else if (const std::optional<Formula> built = construct()) {
        flush();
        put(*built, {line.width, 0}, 1, line);
      } else {
        pending += symbol();
      }
    }
    flush();
    return line;
  }

 private:
  static constexpr double kScriptSize = 0.72;
  static constexpr int kDeepest = 12;

  [[nodiscard]] Formula plain(std::string text) const {
    if (text.empty()) return {};
    const double width = font_.width(text, 1, weight_);
    return {{{std::move(text), {0, 0}, 1}}, {}, width};
  }

  [[nodiscard]] bool starts_script() const {
    return depth_ < kDeepest && rest_.size() > 1 && (rest_[0] == '_' || rest_[0] == '^') &&
           std::string_view(" _^}").find(rest_[1]) == std::string_view::npos;
  }

  /// A subscript and a superscript that follow each other are stacked.
  void add_scripts(Formula& line) {
    const double left = line.width + 0.02;
    for (char previous = 0; starts_script() && rest_[0] != previous;) {
      previous = rest_[0];
      rest_.remove_prefix(1);
      if (take(rest_, "\\circ")) {
        put(plain("°"), {left, 0}, 1, line);
      } else {
        put(argument(true), {left, previous == '_' ? 0.2 : -0.36}, kScriptSize, line);
      }
    }
  }

  /// A group, a construct or one symbol. In a script a whole number counts as one, as in 10^-12.
  Formula argument(bool in_script) {
    rest_ = rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::size_t sign = rest_.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(rest_.find_first_not_of("0123456789", sign), rest_.size());
    if (in_script && end > sign)
      return plain((sign > 0 ? "−" : "") +
                   std::string(std::exchange(rest_, rest_.substr(end)).substr(sign, end - sign)));
    ++depth_;
    std::optional<Formula> found = take(rest_, "{") ? sequence(true) : construct();
    --depth_;
    return found ? *found : plain(rest_.empty() ? "" : symbol());
  }

  [[nodiscard]] std::string_view command() const {
    if (!rest_.starts_with('\\')) return {};
    return {rest_.begin() + 1, std::find_if_not(rest_.begin() + 1, rest_.end(), is_letter)};
  }

  /// A command that takes arguments. None, with nothing read, if there is none here.
  std::optional<Formula> construct() {
    constexpr auto kNames =
        std::to_array<std::string_view>({"vec", "hat", "bar", "frac", "sqrt", "text", "mathrm"});
    const std::string_view name = command();
    if (depth_ >= kDeepest || std::ranges::count(kNames, name) == 0) return std::nullopt;
    rest_.remove_prefix(1 + name.size());
    Formula first = argument(false);
    if (name == "frac") return fraction(first, argument(false));
    if (name == "sqrt") return root(first);
    return name == "text" || name == "mathrm" ? first : accented(std::move(first), name);
  }

  /// One character, or what a command without arguments stands for.
  std::string symbol() {
    const std::string_view name = command();
    if (const auto letter = std::ranges::find(kLetters, name, &Symbol::first); letter != kLetters.end()) {
      rest_.remove_prefix(1 + name.size());
      // In "\Delta V" the space only ends the command, but in "\theta is" it parts two words.
      const bool is_variable =
          rest_.size() > 1 && is_letter(rest_[1]) && (rest_.size() == 2 || !is_letter(rest_[2]));
      if (is_variable) take(rest_, " ");
      return std::string(letter->second);
    }
    if (const auto sign = std::ranges::find(kOperators, name, &Symbol::first); sign != kOperators.end()) {
      rest_.remove_prefix(1 + name.size());
      return std::string(sign->second);
    }
    if (take(rest_, "\\,")) return "\u2009";
    if (rest_.size() > 1 && rest_[0] == '\\' &&
        std::string_view("_^{}$% ").find(rest_[1]) != std::string_view::npos)
      rest_.remove_prefix(1);
    std::size_t length = 1;
    while (length < rest_.size() && (rest_[length] & 0xC0) == 0x80) ++length;
    const std::string_view character = std::exchange(rest_, rest_.substr(length)).substr(0, length);
    return static_cast<unsigned char>(character[0]) < ' ' ? " " : std::string(character);
  }

  static Formula accented(Formula base, std::string_view accent) {
    const bool is_short =
        base.runs.size() == 1 && base.runs[0].text.size() == 1 &&
        std::string_view("acegmnopqrsuvwxyz").find(base.runs[0].text) != std::string_view::npos;
    const double y = -(is_short ? 0.55 : base.ascent) - 0.19, middle = 0.5 * base.width;
    const double half = std::max(middle - 0.04, 0.24), tip = middle + half;
    if (accent == "hat") {
      base.rules.push_back({{middle - 0.17, y + 0.07}, {middle, y - 0.09}, {middle + 0.17, y + 0.07}});
    } else {
      base.rules.push_back({{middle - half, y}, {tip, y}});
    }
    if (accent == "vec") base.rules.push_back({{tip - 0.15, y - 0.1}, {tip, y}, {tip - 0.15, y + 0.1}});
    base.ascent = std::max(base.ascent, 0.1 - y);
    return base;
  }

  static Formula fraction(const Formula& above, const Formula& below) {
    constexpr double kSize = 0.85, kBar = -0.32, kGap = 0.17;
    Formula whole{.width = kSize * std::max(above.width, below.width) + 0.3};
    put(above,
        {0.5 * (whole.width - kSize * above.width), kBar - kGap - kSize * std::max(above.descent, 0.1)},
        kSize, whole);
    put(below, {0.5 * (whole.width - kSize * below.width), kBar + kGap + kSize * below.ascent}, kSize, whole);
    whole.rules.push_back({{0.08, kBar}, {whole.width - 0.08, kBar}});
    return whole;
  }

  static Formula root(const Formula& inside) {
    const double top = -inside.ascent - 0.16, bottom = inside.descent + 0.04;
    Formula whole{.width = inside.width + 0.7, .ascent = -top};
    put(inside, {0.6, 0}, 1, whole);
    whole.rules.push_back({{0.04, bottom - 0.38},
                           {0.16, bottom - 0.44},
                           {0.32, bottom},
                           {0.55, top},
                           {whole.width - 0.04, top}});
    return whole;
  }

  std::string_view rest_;
  const Font& font_;
  Weight weight_;
  int depth_ = 0;
};

/// Where the word that starts at `from` ends. A space within braces or after a command does not end it.
std::size_t end_of_word(std::string_view text, std::size_t from) {
  int depth = 0;
  bool in_command = false;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (text[i] == ' ' && depth <= 0 && !in_command && i > from) return i;
    depth += text[i] == '{' ? 1 : (text[i] == '}' ? -1 : 0);
    in_command = text[i] == '\\' || (in_command && is_letter(text[i]));
  }
  return text.size();
}

}  // namespace

Formula typeset(std::string_view text, const Font& font, Weight weight) {
  const std::string plain = without_dollars(text);
  return Typesetter(plain, font, weight).sequence(false);
}

std::vector<Formula> typeset_paragraph(std::string_view text, double width, const Font& font, Weight weight) {
  std::string whole = without_dollars(text);
  replace_all(whole, "\\\\", "\n");
  const auto set = [&](std::string_view line) { return Typesetter(line, font, weight).sequence(false); };
  std::vector<Formula> lines;
  for (std::string_view rest = trimmed(whole); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    std::size_t end = end_of_word(line, 0);
    for (double used = set(line.substr(0, end)).width; end < line.size();) {
      const std::size_t next = end_of_word(line, end);
      used += set(line.substr(end, next - end)).width;
      if (used > width) break;
      end = next;
    }
    // Scripts without spaces break between any two characters.
    while (end > 8 && line.substr(0, end).find_first_of("\\{") == std::string_view::npos &&
           set(line.substr(0, end)).width > 1.02 * width)
      end = whole_characters(line, end - 1 - end / 16);
    lines.push_back(set(trimmed(line.substr(0, end))));
    rest.remove_prefix(end < rest.size() && is_blank(rest[end]) ? end + 1 : end);
  }
  return lines;
}

}  // namespace efield
