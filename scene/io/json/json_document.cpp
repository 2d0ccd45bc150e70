#include "scene/io/json/json_document.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "platform/errors.hpp"
#include "scene/io/json/json_text.hpp"
#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

using nlohmann::json;

/// The parser's message without its error code, position and echo of the input.
std::string_view plain_cause(std::string_view message) {
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  } else if (const std::size_t bracket = message.find("] "); bracket != std::string_view::npos) {
    message.remove_prefix(bracket + 2);
  }
  constexpr std::size_t kLongest = 120;
  return message.substr(0, std::min(message.find("; last read"), kLongest));
}

/// Advice for a syntax error at offset `at` in a number that follows a key. Empty for any other error.
std::string advice_on_number(std::string_view text, std::size_t at) {
  const std::size_t colon = text.find_last_of(":\"\r\n", at);
  if (colon == std::string_view::npos || text[colon] != ':') return {};
  const std::size_t end = std::min(text.find_first_of(",}]\"\r\n", colon), text.size());
  const std::string_view value = trimmed(text.substr(colon + 1, end - colon - 1));
  const std::size_t digit = value.find_first_not_of("+-.");
  if (digit == std::string_view::npos || !is_digit(value[digit])) return {};
  if (at > end) {
    return end + 1 < text.size() && text[end] == ',' && is_digit(text[end + 1])
               ? "write decimals with a point, not a comma"
               : "";
  }
  if (value.find_first_not_of("0123456789+-.eE ") != std::string_view::npos || value.ends_with('e'))
    return fmt::format("a number with a unit needs quotes, as in \"{}\"", excerpt(value, 24));
  return value.ends_with('.') || (digit > 0 && value[digit - 1] == '.') ? "a point needs digits on both sides"
                                                                        : "";
}

class TreeBuilder final : public nlohmann::json_sax<json> {
 public:
  TreeBuilder(json& root, std::string_view text, std::string_view streamed_key,
              const std::function<void(const json&)>& take)
      : root_(root), text_(text), streamed_key_(streamed_key), take_(take) {}

  bool null() override { return scalar(nullptr); }
  bool boolean(bool value) override { return scalar(value); }
  bool number_integer(number_integer_t value) override { return scalar(value); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return scalar(value); }
  bool string(string_t& value) override { return scalar(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (open_.size() == 1) top_key_ = name;
    if (open_.back()->contains(name)) {
      const std::string path = streaming() ? fmt::format("{}[{}]", top_key_, taken_) : top_key_;
      throw JsonFault(path, fmt::format("{}the key \"{}\" appears twice",
                                        open_.size() > 1 ? excerpt(path) + ": " : "", excerpt(name)));
    }
    member_ = &(*open_.back())[name];
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::size_t at = whole_characters(text_, position == 0 ? 0 : position - 1);
    const std::string word = excerpt(text_.substr(at, text_.find_first_of(" \t\r\n,", at + 1) - at), 24);
    const bool curly = word.starts_with("“") || word.starts_with("”") || word.starts_with("„");
    const std::string advice =
        curly ? "these quotes are curly; type plain ones" : advice_on_number(text_, at);
    throw InputError(fmt::format("line {}: not valid JSON{}: {}", line_at(text_, at),
                                 word.empty() ? "" : fmt::format(" at '{}'", word),
                                 advice.empty() ? plain_cause(error.what()) : std::string_view(advice)));
  }

 private:
  [[nodiscard]] bool streaming() const {
    return open_.size() >= 2 && open_[1]->is_array() && top_key_ == streamed_key_;
  }

  json& place(json value) {
    constexpr std::size_t kMostValues = 2'000'000;
    if (++values_ > kMostValues)
      throw InputError(fmt::format("more than {} values outside \"{}\"", kMostValues, streamed_key_));
    if (open_.empty()) return root_ = std::move(value);
    if (open_.back()->is_array()) return open_.back()->emplace_back(std::move(value));
    return *member_ = std::move(value);
  }

  bool scalar(json value) {
    place(std::move(value));
    return finish_value();
  }

  bool open(json container) {
    open_.push_back(&place(std::move(container)));
    if (open_.size() == 2) values_before_stream_ = values_;
    return true;
  }

  bool close() {
    open_.pop_back();
    return finish_value();
  }

  bool finish_value() {
    if (open_.size() == 2 && streaming()) {
      take_(open_[1]->back());
      open_[1]->clear();
      values_ = values_before_stream_;
      ++taken_;
    }
    return true;
  }

  json& root_;
  std::string_view text_;
  std::string_view streamed_key_;
  const std::function<void(const json&)>& take_;
  std::vector<json*> open_;
  json* member_ = nullptr;
  std::string top_key_;
  std::size_t taken_ = 0;
  std::size_t values_ = 0;
  std::size_t values_before_stream_ = 0;
};

}  // namespace

json parse_json(const std::string& text, std::string_view streamed_key,
                const std::function<void(const json&)>& take) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("the file is empty");
  json root;
  TreeBuilder builder(root, text, streamed_key, take);
  json::sax_parse(text, &builder);
  return root;
}

}  // namespace efield
