#include "platform/text_encoding.hpp"

#include <gmock/gmock.h>

#include "platform/errors.hpp"

namespace efield::test {
namespace {

using namespace std::string_literals;

TEST(TextEncoding, ReadsUtf8Utf16AndWindows1252) {
  for (const std::string& bytes : {"q €"s, "\xEF\xBB\xBFq €"s, "q \x80"s, "\xFF\xFEq\0 \0\xAC\x20"s,
                                   "\xFE\xFF\0q\0 \x20\xAC"s, "q\0 \0\xAC\x20"s, "\0q\0 \x20\xAC"s})
    EXPECT_EQ(to_utf8(bytes), "q €");
  EXPECT_EQ(to_utf8("\xFF\xFE\x35\xD8\x38\xDC"), "\U0001D438");
  EXPECT_EQ(to_utf8(""), "");
}

TEST(TextEncoding, NamesTheLineOfWhatIsNoText) {
  // A byte that Windows-1252 lacks; in UTF-16 half a surrogate pair, twice, and half a unit.
  for (const std::string& bytes : {"a\n\x81"s, "a\0\n\0\x35\xD8z\0"s, "a\0\n\0\x35\xD8"s, "a\0\n\0z"s})
    EXPECT_THAT([&] { to_utf8(bytes); }, testing::ThrowsMessage<InputError>(testing::StartsWith("line 2: ")));
}

TEST(TextEncoding, ReplacesInvalidAndCutOffSequences) {
  EXPECT_EQ(decode_utf8("µ\xFFz\xE2\x82"), U"µ\uFFFDz\uFFFD");
  EXPECT_EQ(encode_utf8(U"µ€\U0001D438"), "µ€\U0001D438");
}

TEST(TextEncoding, CutsBetweenCharacters) {
  const std::array<std::size_t, 8> lengths{0, 1, 1, 1, 4, 4, 6, 6};
  for (std::size_t most = 0; most < lengths.size(); ++most)
    EXPECT_EQ(whole_characters("a€µ", most), lengths[most]);
}

}  // namespace

}  // namespace efield::test
