// Tables of charges, as spreadsheets and people write them.
#include "tests/support/imports.hpp"

namespace efield::test {
namespace {

using testing::IsEmpty;

Scene table(const std::string& text) { return parse_file(text, "f.csv").scene; }

std::string as_utf16(std::string_view latin, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : latin) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Table, EverySpellingGivesTheSceneOfTheSceneFile) {
  const Scene clean =
      parse_scene(R"({"charges": [{"x": 0.015, "y": -0.02, "q": 3e-6}, {"x": -12.5, "y": 0, "q": -4.5e-6}]})",
                  "")
          .scene;
  const std::string latin = "x (cm)\ty (cm)\tq (\xB5\x43)\r\n1,5\t-2\t3\r\n-1250\t0\t-4,5\r\n";
  for (const std::string& text : std::initializer_list<std::string>{
           "x,y,q\n0.015,-0.02,3e-6\n-12.5,0,-4.5e-6\n",
           "\uFEFFx;y;q\r\n0,015;-0,02;3,00E-06\r\n-12,5;0;-4,500E-06",
           "x\ty\tq\r0.015\t-0.02\t+0.000003\r-12.5\t0\t-.0000045\r",
           "\"x\",\"y\",\"q\"\n\"0,015\",\"-0,02\",\"3e-6\"\r\n\"-12,5\",\"0\",\"-4,5e-6\"\r",
           "sep=;\nLab 3, the \"5\" plates;;\n;;\n\nx;y;q\n0.015;-0.02;3e-6\n-12.5;0;-4.5e-6\n",
           "CHARGE;Y;X;\n3e-6;-0.02;0.015;\n  \n;;;\n-4.5e-6;0;-12.5;\n;;;\n",
           "\"an open quote\n# x, y, q\n x , y , q \n 0.015 , -0.02 , 3e-6 \n# a remark\n-12.5,0,-4.5e-6\n",
           "x (cm),Y [mm],Q [µC]\n1.5,\u221220,3\n\u22121250,0,\u22124.5\n",
           "X (CM),Y (MM),Q (UC)\n1.5,-20,3\n-1250,0,-4.5\n",
           "x/cm,y_mm,charge in μC\n1.5,-20,3\n-1250,0,-4.5\n",
           "\"x\n(cm)\",y (metres),q\u00A0(nC)\n1.5,-0.02,3000\n-1250,0,-4500\n",
           "x,y,q\n(cm),[mm],uC\n1.5,-20,3\n-1250,0,-4.5\n",
           "x (cm),y,z,q (µC)\ncm,mm,-,uC\n1.5,-20,,3\n-1250,0,,-4.5\n",
           "x,y,q\n1.5 cm,-20mm,3 µC\n-12.5 m,0,-4.5×10^-6 C\n",
           "x (cm);y;q (nC)\n1,5;-2 cm;3 uC\n-1.250,0;0;-4\u00A0500\n",
           "# x,y,q\n0.015,-0.02,3e-6\n-12.5,0,-4.5e-6\n",
           "x,y,z,q,mass,fixed,label\n0.015,-0.02,,3e-6,,FALSE,\n-12.5,0,0,-4.5e-6,1 g,,\n",
           "# x y q\n1.5e-02 -2.0e-02 3.0e-06\n-1.25e+01 0.0e+00 -4.5e-06\n",
           "# x y q\n0.015,-0.02,3e-6\n-12.5,0,-4.5e-6\n",
           "# x y q\n0.015, -0.02, 3e-6\n-12.5, 0, -4.5e-6\n",
           "## x, y, q\n0.015 -0.02 3e-6\n-12.5 0 -4.5e-6\n",
           "# x, y and q of \"Lab 3\n# by me\n#x\t y  q\n#\n0.015 -0.02 3e-6\n-12.5 0 -4.5e-6\n",
           "x y q\n  0.015\t-0.02   3e-6 # a \"remark\r\n\r\n#-1 0 1\n-12.5 0 -4.5e-6 ",
           "Lab 3\nx (cm)  y / mm  charge in µC\n1,5  -20  3\n-1250  0  -4,5\n",
           "# x y q\n# [cm] [mm] [uC]\n1.5 -20 3\n-1250 0 -4.5\n",
           "# x,y,q\n# cm,mm,uC\n1.5,-20,3\n-1250,0,-4.5\n",
           "\"x\" \"y\" \"q\"\n1.5cm -20mm \"3 µC\"\n-12.5m 0 -4.5uC\n",
           latin,
           as_utf16(latin, false),
           as_utf16(latin, true),
           as_utf16(latin, false).substr(2)}) {
    const LoadedScene loaded = parse_file(text, "f.csv");
    EXPECT_EQ(loaded.scene, clean) << text;
    EXPECT_THAT(loaded.warnings, IsEmpty()) << text;
  }
  EXPECT_EQ(parse_file(as_utf16(latin, false), "f.txt").scene, clean);
  EXPECT_EQ(parse_file(latin, "F.TSV").scene, clean);
}

TEST(Table, WithSpacesBetweenCellsNoneSlipsIntoTheNextColumn) {
  EXPECT_EQ(table("label x y q\n#1 0 0 1\n\"a b\" 1 0 1\n").world.charges[1].label, "a b");
  expect_refusals("f.txt",
                  {{"x y q\n0 0 1 nC\n", "line 2: there are more cells than the header's 3; a cell with"},
                   {"x y q\n0 0 1\n0 1\n", "line 3: column \"q\": the cell is empty"},
                   {"Put x y and q in a table.\nThen open it.\nThat is all.\n1 2 3\n", "expected a header"}});
  expect_warnings("f.txt",
                  {{"x y q label\n0 0 1 nC\n", "line 2: \"nC\" is read as a cell of its own"},
                   {"# lengths in cm\n# x y q\n0 0 1\n", "line 1: the unit \"cm\" is above the header"},
                   {"# x y q\n# lengths in cm\n0 0 1\n", "line 2: the unit \"cm\" is in a comment"}});
}

TEST(Table, LabelsTakenAsWindows1252GetAWarning) {
  const std::string cyrillic = "\xE7\xE0\xF0\xFF\xE4";  // in Windows-1251
  expect_warnings("f.csv",
                  {{"x,y,q,label\n0,0,1," + cyrillic, "read as Windows-1252; if text like \"çàðÿä\""}});
  for (const char* name : {"f.json", "f.scene"}) {
    expect_warnings(name, {{"{\"title\": \"" + cyrillic + "\"}", "Windows-1252"}});
    EXPECT_FALSE(parse_file("{\"title\": \"" + cyrillic + "\"}", name).has_extras);
  }
  EXPECT_THAT(parse_file("x,y,q,label\n0,0,1,заряд", "f.csv").warnings, IsEmpty());
}

TEST(Table, ReadsEveryColumn) {
  const World world = table(
                          "name,x,y,z,q (e),m (u),vx,v_y,vz (km/s),pinned,test\n"
                          "\"a, \"\"b\"\"\nc\",1,2,3,2,4,5,6,7,WAHR,yes\n")
                          .world;
  ASSERT_EQ(world.charges.size(), 1U);
  EXPECT_EQ(world.charges[0], (Charge{1,
                                      true,
                                      true,
                                      false,
                                      {},
                                      {1, 2, 3},
                                      {5, 6, 7000},
                                      2 * kElementaryCharge,
                                      4 * kAtomicMass,
                                      "a, \"b\"\nc"}));
}

TEST(Table, ChargesPerLengthMeanTheLineLaw) {
  for (const char* text : {"x,y,q (nC/m)\n0,0,2\n", "x,y,q\n0,0,20 pC/cm\n"}) {
    EXPECT_EQ(table(text).world.constants.law, ForceLaw::line) << text;
    EXPECT_EQ(table(text).world.charges[0].q, 2e-9) << text;
  }
}

TEST(Table, OtherNumbersSettleAMarkBeforeThreeDigits) {
  for (const auto& [text, x] :
       std::initializer_list<std::pair<const char*, double>>{{"x,y,q\n1.234,0,1\n", 1.234},
                                                             {"x\ty\tq\n1.234\t0\t1\n", 1.234},
                                                             {"x;y;q\n1,234;0;1\n0;0,5;1\n", 1.234},
                                                             {"x;y;q\n1.234;0;1\n0;0.5;1\n", 1.234},
                                                             {"x;y;q\n1,234;0;1,000E-09\n", 1.234},
                                                             {"x;y;q\n0,234;0;1\n", 0.234},
                                                             {"x;y;q\n1.234.567;0;1\n", 1234567},
                                                             {"x,y,q\n\"1,234.5\",0,1\n", 1234.5},
                                                             {"x;y;q\n1'234.5;0;1\n", 1234.5}}) {
    EXPECT_EQ(table(text).world.charges[0].position.x, x) << text;
  }
}

TEST(Table, NamesTheLineAndCauseOfAFault) {
  expect_refusals(
      "f.csv",
      {{" \n", "the file is empty"},
       {"1,2,3\n", "line 1: expected a header"},
       {"title\nx,y,volts\n1,2,3\n", "line 2: the header has no column named q or charge"},
       {"x,y,q,Charge\n", "line 1: the columns \"q\" and \"Charge\" both give q"},
       {"x (ft),y,q\n", "line 1: column \"x (ft)\": \"ft\" is not a unit of a length"},
       {"x (cm),y,q\nmm,mm,C\n1,2,3\n", "line 2: column \"x (cm)\" has another unit"},
       {"x,y,q,unit\n1,2,3,nC\n", "line 1: column \"unit\""},
       {"x,y,q\r\n\r\n1,,3\r\n", "line 3: column \"y\": the cell is empty"},
       {"name,x,y,q\nSumme,,,3\n", "the cell is empty; if \"Summe\" is no charge, delete its row"},
       {repeated("title\n", 1000) + "x,y,q\n", "the first 1000 lines have none"},
       {"x,y,q\r1,2\r", "line 2: column \"q\": the cell is empty"},
       {"x,y,q\n1,5,2,3\n", "line 2: there are more cells than the header's 3; numbers with a decimal"},
       {"x,y,q,\n1,5,2,3\n", "line 2: there are more cells"},
       {"x;y;q\n1;2;3\n1,234;0;1\n", "line 3: \"1,234\" is ambiguous"},
       {"x;y;q\n1.234;0;1\n", "line 2: \"1.234\" is ambiguous"},
       {"x\ty\tq\n1.234\t0,5\t1\n", "line 2: \"1.234\" is ambiguous"},
       {"x,y,q\n\"1,234\",0.5,1\n", "line 2: \"1,234\" is ambiguous"},
       {"x;y;q\n1,2,3;0;1\n", "line 2: column \"x\""},
       {"x;y;q\n01.02.2024;0;1\n", "line 2: column \"x\""},
       {"x,y,q\n#N/A,2,3\n", "\"#N/A\" is not a number"},
       {"x,y,q\n1,2,NaN\n", "\"NaN\" is not a number"},
       {"x,y,q\n1,2,1e999\n", "out of range"},
       {"x,y,q\n1,2,3 cm\n", "the wrong kind of unit"},
       {"x,y,q\n1,2,3 nC\n1,2,3 nC/m\n", "line 3: column \"q\": \"3 nC/m\" is per length"},
       {"x,y,q,mass\n1,2,3,0\n", "line 2: column \"mass\": must be above zero"},
       {"x,y,q,fixed\n1,2,3,maybe\n", "expected true or false"},
       {"x,y,q,label\n1,2,3,\"a\nb\"\nTotal,,3,\n", "line 4: column \"x\": \"Total\""},
       {"x,y,q,label\n1,2,3,\"a\n4,5,6,b\n", "line 2: a quote is never closed"},
       {"x,y,q,label\n1,2,3,\"a\n4,5,6,\"b\"\n", "line 2: a cell goes on after its closing quote"},
       {"x,y,q\n" + std::string(20'000, ','), "line 2: more than 16384 columns"},
       {"x,y,q\n1,2,\x81\n", "line 2: this is not text"},
       {"PK\3\4", "save the table as CSV"}});
}

TEST(Table, WarnsOfAllThatItLeavesOut) {
  expect_warnings("f.csv",
                  {{"x,y,q,x_error\n1,2,3,4\n", "f.csv: line 1: the column \"x_error\" is ignored"},
                   {",x,y,q\n0,1,2,3\n1,1,2,3\n", "line 2: column 1 has no name"},
                   {"1,2,3\nx,y,q\n1,2,3\n", "line 1: these numbers are above the header"},
                   {"Position (cm),,\nx,y,q\n1,2,3\n", "line 1: the unit \"cm\" is above the header"},
                   {"x,y,q,z\n1,2,3\n", "line 2: there are 3 cells for 4 columns"},
                   {"x,y,q,label\n1,2,3,\"\n4,5,6,\"\n", "line 2: all up to line 3 is in quotes"},
                   {"X,Y,Q (MC)\n1,2,3\n", "read as mega"},
                   {"x,y,q\n", "there are no rows"}});
}

TEST(Table, WarnsOfWhatWasProbablyNotMeant) {
  expect_warnings(
      "f.csv",
      {{"name,x,y,q\nTotally,1,0,1\nTotal:,1,0,1\n", "line 3: this row is read as a charge"},
       {"Lab in May, with charges in nC.\nx (m),y (m),q\n1,2,3\n", "line 1: the unit \"nC\" is above"},
       {"x (cm),y,q\n1,0,1\n1,1,1\n", "line 3: column \"y\": this number has no unit"},
       {"x,y,q\n1 m,2,2\n2,0,1 nC\n", "line 2: column \"q\": this number has no unit"}});
}

TEST(Table, ABareNumberAmongUnitsIsStillSi) {
  const std::string mixed = "x,y,q\n1.5 cm,-20mm,3 µC\n-12.5 m,0,-4.5×10^-6\n";
  EXPECT_EQ(table(mixed), table("x,y,q\n0.015,-0.02,3e-6\n-12.5,0,-4.5e-6\n"));
  expect_warnings("f.csv", {{mixed, "line 3: column \"q\": this number has no unit"}});
}

// Found by fuzzing.
TEST(Table, ALabelThatLooksLikeAHeaderIsALabel) {
  const World world = table("x,y,q,label\n1,2,3,a;x;y;q\n").world;
  ASSERT_EQ(world.charges.size(), 1U);
  EXPECT_EQ(world.charges[0].label, "a;x;y;q");
}

TEST(Table, WritesLabelsAsTextAndReadsThemBack) {
  World world;
  for (const char* label : {"=1+1", "+q", "-q", "@a", " =2", "'=3", "'", "a\"b,c"})
    world.add({.q = 1, .label = label});
  std::string text;
  write_charges_as_csv(world, [&](std::string_view row) { text += row; });
  for (const char* cell :
       {",\"'=1+1\"\n", ",\"'+q\"\n", ",\"'-q\"\n", ",\"'@a\"\n", ",\"' =2\"\n", ",\"a\"\"b,c\"\n"})
    EXPECT_THAT(text, testing::HasSubstr(cell));
  EXPECT_EQ(table(text).world.charges, world.charges);
}

TEST(TypedScene, TakesPlusSignsAndSpacesFromTheWeb) {
  EXPECT_EQ(parse_file("{\u00A0\"charges\": [{\"x\": +1, \"y\":\u00A0+2e+0, \"q\": \"3 x 10^-9\"}]}", "scene")
                .scene,
            table("x,y,q\n1,2,3e-9\n"));
  expect_refusals("f.json",
                  {{"{\n“title”: 1}", "line 2: not valid JSON at '“title”:': these quotes are curly"},
                   {R"({"view": {"x": 1 +2}})", "line 1: not valid JSON"},
                   {R"({"view": {"x": 1 nm}})", "needs quotes, as in \"1 nm\""},
                   {R"({"view": {"x": -2µm, "y": 0}})", "needs quotes, as in \"-2µm\""},
                   {R"({"view": {"x": .5}})", "a point needs digits on both sides"},
                   {R"({"view": {"x": 1,5}})", "write decimals with a point"},
                   {R"({"view": {"x": 1 "y": 2}})", "unexpected string"},
                   {"x,y,q\n", "line 1: not valid JSON"}});
}

TEST(TypedScene, AFaultInAValueNamesItsLine) {
  const std::string start = R"({"title": "\"charges\": [{", "notes": "charges", // "charges": [
    "view": {"x": 0, "y": 0},
    "charges": [{"x": 0, "y": 0, "q": 1, "label": "}, {"},
)";
  expect_refusals("f.json", {{start + "{\"x\": 0,\n\"y\": 0,\n\"q\": \"1 nm\"}]}", "line 6: charges[1].q: "},
                             {start + "\n{\"x\": 0,\n\"y\": 0}]}", "line 5: charges[1].q: is missing"},
                             {start + "{\"x\": 0, \"x\": 0}]}", "line 4: charges[1]: the key"},
                             {start + "3]}", "line 4: charges[1]: expected an object"},
                             {start + "],\n\"constants\": {\n\"radius\": 0}}", "line 6: constants.radius"}});
}

}  // namespace
}  // namespace efield::test
