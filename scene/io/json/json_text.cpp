#include "scene/io/json/json_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "platform/errors.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/scene.hpp"

namespace efield {
namespace {

std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// One past the comment that starts at `at`, or `at` if none does.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  if (text.substr(at, 2) != "/*") return at;
  const std::size_t close = text.find("*/", at + 2);
  if (close == std::string_view::npos) {
    throw InputError(fmt::format("line {}: this comment is never closed", line_at(text, at)));
  }
  return close + 2;
}

/// One past a no-break space or a number's plus sign at `at`, or `at` if there is neither.
std::size_t end_of_harmless(std::string_view text, std::size_t at, char previous) {
  const bool starts_value = previous == ':' || previous == '[' || previous == ',';
  if (text[at] == '+' && starts_value && at + 1 < text.size() && is_digit(text[at + 1])) return at + 1;
  return text[at] == '\xC2' && text.substr(at, 2) == "\u00A0" ? at + 2 : at;
}

/// Refuses a file that is too deep or too long before any of it takes memory.
class Nesting {
 public:
  explicit Nesting(std::string_view text) : text_(text) {}

  void open(std::size_t at) {
    if (++depth_ > kMaxNesting) refuse(at, fmt::format("more than {} levels of nesting", kMaxNesting));
    if (depth_ == 2) entries_ = 0;
    if (depth_ == 3 && ++entries_ > kMaxCharges)
      refuse(at, fmt::format("a list passes the limit of {} entries", kMaxCharges));
  }
  void close() { --depth_; }

 private:
  [[noreturn]] void refuse(std::size_t at, std::string_view cause) const {
    throw InputError(fmt::format("line {}: {}", line_at(text_, at), cause));
  }

  std::string_view text_;
  int depth_ = 0;
  std::size_t entries_ = 0;
};

/// The offset of a value within the list or object that starts at `opening`. `step` is a key, or an index
/// such as "[2]".
std::optional<std::size_t> find_entry(std::string_view text, std::size_t opening, std::string_view step) {
  const bool by_index = step.starts_with('[');
  if (text[opening] != (by_index ? '[' : '{')) return std::nullopt;
  std::size_t to_skip = 0;
  std::from_chars(step.data() + 1, step.data() + step.size(), to_skip);
  const std::string key = fmt::format("\"{}\"", step);
  bool starts_entry = true, found = false;
  int depth = 1;
  for (std::size_t at = opening + 1; at < text.size() && depth > 0; ++at) {
    const char c = text[at];
    if (is_blank(c) || c == ':') continue;
    if (found || (starts_entry && by_index && to_skip-- == 0)) return at;
    found = starts_entry && !by_index && text.substr(at).starts_with(key);
    starts_entry = c == ',' && depth == 1;
    if (c == '"') at = end_of_string(text, at);
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
  }
  return std::nullopt;
}

}  // namespace

bool make_strict_json(std::string& text) {
  bool had_comments = false;
  Nesting nesting(text);
  char previous = '\0';
  std::size_t spare_comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_blank(c)) continue;
    if (const std::size_t end = end_of_harmless(text, at, previous); end != at) {
      std::fill(&text[at], text.data() + end, ' ');
      continue;
    }
    if (const std::size_t end = c == '/' ? end_of_comment(text, at) : at; end != at) {
      std::replace_if(&text[at], text.data() + end, [](char in) { return in != '\n' && in != '\r'; }, ' ');
      had_comments = true;
      at = end - 1;
      continue;
    }
    // The JSON parser would take a zero byte for the end of the file.
    if (c == '\0')
      throw InputError(fmt::format("line {}: a zero byte; this is not a text file", line_at(text, at)));
    if (c == '"') at = end_of_string(text, at);
    if (c == '[' || c == '{') nesting.open(at);
    if (c == ']' || c == '}') {
      nesting.close();
      if (spare_comma != std::string::npos) text[spare_comma] = ' ';
    }
    spare_comma = c == ',' && previous != '[' && previous != '{' && previous != ',' ? at : std::string::npos;
    previous = c;
  }
  return had_comments;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return 1 + std::ranges::count(text.substr(0, offset), line_end);
}

std::size_t line_of_path(std::string_view text, std::string_view path) {
  std::size_t at = text.find_first_not_of(" \t\r\n");
  while (!path.empty() && at < text.size()) {
    const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
    const auto entry = find_entry(text, at, step);
    if (!entry) break;
    at = *entry;
    path.remove_prefix(step.size());
    take(path, ".");
  }
  return line_at(text, at);
}

}  // namespace efield
