// Pictures and videos, read back with other programs.
#include <gmock/gmock.h>

#include <cstring>

#include "figure/draw/theme.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kScene =
    R"json({"title": "<b>&%s $(touch x) ##é", "view": {"x": 1, "y": 2, "height": 4},
  "display": {"potential_range": 100, "playback_speed": 1},
  "charges": [{"x": 0, "y": 3, "q": "1 nC", "label": "</text> =A1", "vx": 1}, {"x": 2, "y": 1, "q": "-1 nC"}]})json";

class Export : public OnEachBackend {
 protected:
  Export() { sandbox.write("s.json", kScene); }

  void run(Arguments arguments) {
    arguments.insert(arguments.end(), {"--backend", on_cuda() ? "cuda" : "cpu"});
    const Process::Result result = sandbox.efield(arguments);
    ASSERT_EQ(result.status, 0) << result.output;
  }

  Image picture(const std::string& size, const std::string& layers, const std::string& theme = "dark") {
    run({"render", "s.json", "-o", "p.png", "--size", size, "--layers", layers, "--theme", theme});
    return read_png(sandbox / "p.png");
  }

  Sandbox sandbox;
};

bool has_program(const std::string& name) {
  return Process({"sh", "-c", "command -v " + name}).finish().status == 0;
}

TEST_P(Export, NpyHoldsTheFieldAtPixelCentres) {
  run({"render", "s.json", "-o", "f.npy", "--size", "5x3"});
  const std::string file = sandbox.read("f.npy");
  EXPECT_THAT(file, testing::StartsWith(std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                                        "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 5, 3), }"));
  ASSERT_EQ(file.size(), 128U + 45 * 4);
  std::array<float, 3> top_right{};
  std::memcpy(top_right.data(), &file[128 + 4 * sizeof(top_right)], sizeof(top_right));
  const double x = 1 + 2 * 4.0 / 3, y = 2 + 4.0 / 3, r1 = std::hypot(x, y - 3), r2 = std::hypot(x - 2, y - 1);
  EXPECT_NEAR(top_right[0], 8.987551786 * (1 / r1 - 1 / r2), 1e-5);
  EXPECT_NEAR(top_right[1], 8.987551786 * (x / std::pow(r1, 3) - (x - 2) / std::pow(r2, 3)), 1e-5);
  EXPECT_NEAR(top_right[2], 8.987551786 * ((y - 3) / std::pow(r1, 3) - (y - 1) / std::pow(r2, 3)), 1e-5);
}

TEST_P(Export, EachMethodGivesTheLineLawsField) {
  sandbox.write(
      "rod.json",
      R"({"law": "line", "view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": 3, "y": 0, "z": 2, "q": "1 nC/m"}]})");
  std::vector<std::string> files;
  for (const char* method : {"direct", "fast"}) {
    run({"render", "rod.json", "-o", "f.npy", "--size", "401x401", "--method", method});
    std::array<float, 3> centre{};
    std::memcpy(centre.data(),
                &files.emplace_back(sandbox.read("f.npy")).at(128 + (200 * 401 + 200) * sizeof(centre)),
                sizeof(centre));
    EXPECT_NEAR(centre[0], -2 * 8.987551786 * std::log(3), 1e-5 * 18) << method;
    EXPECT_NEAR(centre[1], -2 * 8.987551786 / 3, 1e-5 * 6) << method;
  }
  EXPECT_TRUE(files[0] != files[1]);
}

TEST_P(Export, PngColoursAreTheMapAtTheRightPlaces) {
  const Image image = picture("401x401", "potential,charges");
  const Theme& theme = theme_of(ThemeKind::dark);
  EXPECT_EQ(pixel_at(image, 100, 100), theme.positive_ink);
  EXPECT_EQ(pixel_at(image, 303, 304), theme.negative);
  const Colour zero = pixel_at(image, 300, 100);
  EXPECT_NEAR(zero.r, theme.potential[128].r, 1);
  EXPECT_NEAR(zero.b, theme.potential[128].b, 1);
  EXPECT_GT(pixel_at(image, 100, 80).r, 180);
  EXPECT_GT(pixel_at(image, 300, 280).b, 180);
}

TEST_P(Export, ThePrintThemeIsGrey) {
  const Image image =
      picture("640x480", "potential,texture,lines,contours,arrows,grid,charges,forces,legend", "print");
  ASSERT_EQ(image.width, 640);
  for (std::size_t i = 0; i < image.bytes.size(); i += 3)
    ASSERT_LE(std::abs(image.bytes[i] - image.bytes[i + 2]), 1);
  EXPECT_NE(pixel_at(image, 203, 124), pixel_at(image, 443, 364));
}

TEST_P(Export, TilesLeaveNoSeams) {
  // The centre of the wide picture lies on a seam; that of the narrow one does not.
  const Image wide = picture("16384x300", "strength"), narrow = picture("16382x300", "strength");
  ASSERT_EQ(wide.width, 16384);
  for (int y = 0; y < 300; y += 7) {
    for (int x = 8100; x < 8300; ++x) ASSERT_NEAR(pixel_at(wide, x + 1, y).r, pixel_at(narrow, x, y).r, 1);
  }
  EXPECT_NE(pixel_at(wide, 8192 - 75, 75), pixel_at(wide, 8192, 150));
}

TEST_P(Export, SvgKeepsTextAsTextAndLinesAsPaths) {
  run({"render", "s.json", "-o", "p.svg", "--layers", "lines,charges,legend"});
  const std::string svg = sandbox.read("p.svg");
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt;&amp;%s $(touch x) ##é</text>"));
  EXPECT_THAT(svg, HasSubstr(">&lt;/text&gt; =A1</text>"));
  EXPECT_THAT(svg, HasSubstr(R"(<circle cx="690.00" cy="270.00")"));
  EXPECT_THAT(svg, Not(HasSubstr("<image")));
}

TEST_P(Export, PdfHasRealTextAndLooksLikeThePng) {
  if (!has_program("pdftotext")) GTEST_SKIP() << "Poppler is not installed";
  run({"render", "s.json", "-o", "p.pdf", "--size", "960x720", "--layers", "potential,lines,charges,legend"});
  const std::string pdf = (sandbox / "p.pdf").string();
  const std::string text = Process({"pdftotext", pdf, "-"}).finish().output;
  EXPECT_THAT(text, HasSubstr("<b>&%s $(touch x) ##é"));
  EXPECT_THAT(text, HasSubstr("−1 nC"));
  Process({"pdftoppm", "-png", "-singlefile", "-r", "192", pdf, (sandbox / "pdf").string()}).finish();
  EXPECT_LT(share_different(read_png(sandbox / "pdf.png"),
                            picture("960x720", "potential,lines,charges,legend"), 70),
            0.005);
}

TEST_P(Export, VideosShowTheMotion) {
  if (!has_program("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed";
  for (const std::string name : {"-a;$(b):.mp4", "b.gif"}) {
    run({"record", "s.json", "--time", "1s", "--fps", "5", "--size", "321x240", "--layers", "potential",
         "--output=" + name});
    const std::string frames = name.substr(name.size() - 3);
    std::filesystem::create_directory(sandbox / frames);
    ASSERT_EQ(Process({"ffmpeg", "-i", "file:" + (sandbox / name).string(), "-vsync", "0",
                       (sandbox / frames / "%d.png").string()})
                  .finish()
                  .status,
              0);
    ASSERT_EQ(sandbox.list(frames).size(), 5U);
    // In one second the positive charge goes one metre, which is 60 pixels.
    const Image first = read_png(sandbox / frames / "1.png"), last = read_png(sandbox / frames / "5.png");
    EXPECT_GT(pixel_at(first, 100, 60).g, pixel_at(last, 100, 60).g + 80);
    EXPECT_GT(pixel_at(last, 160, 60).g, pixel_at(first, 160, 60).g + 80);
  }
}

TEST_P(Export, AMissingFfmpegIsExplained) {
  const Process::Result result =
      sandbox.efield({"record", "s.json", "--time", "1", "-o", "a.mp4"}, {"PATH=/nowhere"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("apt install ffmpeg"));
  EXPECT_THAT(sandbox.list(), testing::ElementsAre("s.json"));
}

EFIELD_ON_EACH_BACKEND(Export);

}  // namespace
}  // namespace efield::test
