#include "scene/json_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/errors.hpp"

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

}  // namespace

bool make_strict_json(std::string& text) {
  bool had_comments = false;
  int depth = 0;
  char previous = '\0';
  std::size_t spare_comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ' || c == '\t' || c == '\r' || c == '\n') continue;
    if (const std::size_t end = c == '/' ? end_of_comment(text, at) : at; end != at) {
      std::replace_if(&text[at], text.data() + end, [](char in) { return in != '\n' && in != '\r'; }, ' ');
      had_comments = true;
      at = end - 1;
      continue;
    }
    // The JSON parser would take it for the end of the file.
    if (c == '\0')
      throw InputError(fmt::format("line {}: a zero byte; this is not a text file", line_at(text, at)));
    if (c == '"') at = end_of_string(text, at);
    if ((c == '[' || c == '{') && ++depth > kMaxNesting) {
      throw InputError(
          fmt::format("line {}: more than {} levels of nesting", line_at(text, at), kMaxNesting));
    }
    if (c == ']' || c == '}') {
      --depth;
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

}  // namespace efield
