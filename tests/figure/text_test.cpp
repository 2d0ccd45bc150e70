// Shaping, direction and font fallback. Glyphs are identified through the fonts' own character maps.
#include <gmock/gmock.h>

#include "figure/draw/font.hpp"
#include "figure/draw/text_shaping.hpp"

namespace efield::test {
namespace {

class Shaping : public testing::Test {
 protected:
  ShapedLine shape(const std::string& text) { return font.glyphs_of({.text = text}); }

  std::vector<std::uint32_t> left_to_right(const std::string& text) {
    std::vector<std::uint32_t> ids;
    for (const GlyphRun& run : shape(text).runs) {
      for (const Glyph& glyph : run.glyphs) ids.push_back(glyph.id);
    }
    return ids;
  }

  /// The glyph of each character on its own.
  std::vector<std::uint32_t> singly(std::initializer_list<const char*> characters) {
    std::vector<std::uint32_t> ids;
    for (const char* character : characters) ids.push_back(left_to_right(character).at(0));
    return ids;
  }

  Font font;
};

TEST_F(Shaping, LatinHasTheFontsWidthsAndKerning) {
  EXPECT_DOUBLE_EQ(font.width("2026", 2048), 4 * 1303);  // DejaVu Sans has 2,048 units to the em
  EXPECT_LT(font.width("AV", 100), font.width("A", 100) + font.width("V", 100) - 5);
  EXPECT_EQ(left_to_right("fi"), singly({"f", "i"}));
  EXPECT_EQ(left_to_right("e\u0301"), singly({"é"}));
}

TEST_F(Shaping, HebrewRunsLeftwardsAndItsNumbersRightwards) {
  EXPECT_EQ(left_to_right("שדה 12"), singly({"1", "2", " ", "ה", "ד", "ש"}));
  EXPECT_TRUE(shape("שדה 12").right_to_left);
  EXPECT_EQ(left_to_right("E שדה!"), singly({"E", " ", "ה", "ד", "ש", "!"}));
  EXPECT_FALSE(shape("E שדה!").right_to_left);
  EXPECT_EQ(left_to_right("ש(ד)"), singly({"(", "ד", ")", "ש"}));
}

TEST_F(Shaping, ArabicLettersJoin) {
  // Unicode's presentation forms: final teh marbuta, medial noon, medial hah and initial sheen.
  EXPECT_EQ(left_to_right("شحنة"), singly({"\uFE94", "\uFEE8", "\uFEA4", "\uFEB7"}));
}

TEST_F(Shaping, InstalledFontsFillInWhatTheEmbeddedOneLacks) {
  const ShapedLine line = shape("E电场전");
  if (!line.missing.empty()) GTEST_SKIP() << "no font for Chinese and Korean is installed";
  EXPECT_NE(line.runs.front().face, line.runs.back().face);
  EXPECT_THAT(left_to_right("E电场전"), testing::Each(testing::Ne(0U)));
  EXPECT_DOUBLE_EQ(font.width("电场", 10), 20);
  EXPECT_EQ(font.take_warning(), std::nullopt);
}

TEST_F(Shaping, TheDevanagariVowelIGoesBeforeItsConsonant) {
  if (!shape("वि").missing.empty()) GTEST_SKIP() << "no font for Devanagari is installed";
  EXPECT_THAT(left_to_right("वि"), testing::ElementsAre(testing::_, singly({"व"})[0]));
  for (int limit = 10; limit < 30; ++limit)
    EXPECT_THAT(font.fitted("विविविविविविविवि", limit, 10), testing::AnyOf("…", testing::EndsWith("वि…")));
}

TEST_F(Shaping, FittedTextStaysWithinItsLimit) {
  for (const char* text :
       {"A long title for a narrow picture", "مجال كهربائي بين شحنتين", "שדה E חשמלי 12 nC"}) {
    for (int limit = 10; limit < 70; ++limit) {
      const std::string fitted = font.fitted(text, limit, 10);
      EXPECT_LE(font.width(fitted, 10), limit) << fitted;
      EXPECT_THAT(fitted, testing::EndsWith("…"));
    }
  }
  EXPECT_EQ(font.fitted("a\nb\u2029c", 1000, 10), "a b c");
}

TEST_F(Shaping, ACharacterInNoFontIsReportedOnceAndOnlyIfDrawn) {
  EXPECT_GT(font.width("\U0004FFF0", 10), 0);
  shape("joiners\u200D, marks\u2067 and wide\u3000spaces need no glyph");
  EXPECT_EQ(font.take_warning(), std::nullopt);
  shape("a\U0004FFF0");  // unassigned
  EXPECT_THAT(font.take_warning(), testing::Optional(testing::HasSubstr("(U+4FFF0)")));
  shape("b\U0004FFF0");
  EXPECT_EQ(font.take_warning(), std::nullopt);
}

}  // namespace
}  // namespace efield::test
