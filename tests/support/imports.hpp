#pragma once

#include <gmock/gmock.h>

#include "platform/errors.hpp"
#include "scene/io/formats.hpp"

namespace efield::test {

/// Pairs of a file's text and a substring of the message that parsing it must produce.
using Complaints = std::initializer_list<std::pair<std::string, const char*>>;

inline void expect_refusals(const std::string& name, Complaints cases) {
  for (const auto& [text, message] : cases) {
    const auto read = [&, bytes = text] { parse_file(bytes, name); };
    EXPECT_THAT(read, testing::ThrowsMessage<InputError>(
                          AllOf(testing::StartsWith(name + ": "), testing::HasSubstr(message))))
        << text.substr(0, 200);
  }
}

/// Expects each file to produce exactly one warning, which contains the given text.
inline void expect_warnings(const std::string& name, Complaints cases) {
  for (const auto& [text, message] : cases)
    EXPECT_THAT(parse_file(text, name).warnings, testing::ElementsAre(testing::HasSubstr(message))) << text;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  all.reserve(text.size() * count);
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace efield::test
