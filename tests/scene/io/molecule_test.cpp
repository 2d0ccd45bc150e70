// PQR and extended XYZ.
#include <cstdlib>

#include "physics/measure/energy.hpp"
#include "tests/support/imports.hpp"

namespace efield::test {
namespace {

constexpr double kE = 1.602176634e-19;
constexpr const char* kSalt = "2\nProperties=species:S:1:pos:R:3:charge:R:1\nNa 0 0 0 1\nCl 1 -2 2.5 -0.5\n";

World pqr(const std::string& text) { return parse_file(text, "f.pqr").scene.world; }

double energy_of(const World& world) { return measure_energies(solve_world(world)).potential; }

TEST(Pqr, ReadsFixedFusedAndFreeColumnsAlike) {
  for (const char* line :
       {"ATOM  40001  N   GLY A1203     -12.345-101.250   7.500 -0.4157 1.8240",
        "HETATM40001  N   GLY A1203A    -12.345-101.250   7.500-0.4157 1.8240           N\r",
        "ATOM 1 N GLY 1 -12.345 -101.25 7.5 -.4157 2",
        "atom\t1\tN\tGLY\tA\t-3\t-1.2345e1\t-101.25\t+7.5\t-4.157D-01\t0"}) {
    const World world = pqr(line);
    ASSERT_EQ(world.charges.size(), 1U) << line;
    EXPECT_EQ(world.charges[0].position, glm::dvec3(-12.345e-10, -101.25e-10, 7.5e-10)) << line;
    EXPECT_EQ(world.charges[0].q, -0.4157 * kE) << line;
    EXPECT_EQ(world.charges[0].label, "N") << line;
  }
  EXPECT_EQ(pqr("ATOM      1  N   GLY     1     999.5001000.2501001.125  0.1000 1.8240").charges[0].position,
            glm::dvec3(999.5e-10, 1000.25e-10, 1001.125e-10));
  EXPECT_EQ(pqr("ATOM 1 I ION 7 0 0 2 1 3").charges[0].position, glm::dvec3(0, 0, 2e-10));
}

TEST(Pqr, AtomsThatDifferOnlyInZKeepTheirDistance) {
  const Scene scene =
      parse_file("REMARK\nATOM 1 C X 1 0.0 0.0 0.5 -0.25 2\nTER\nATOM 2 O X 1 0.0 0.0 -1.5 -0.75 2\nEND\n",
                 "f.pqr")
          .scene;
  EXPECT_DOUBLE_EQ(scene.view.centre.z, -0.5e-10);
  EXPECT_NEAR(energy_of(scene.world) / (8.987551786e9 * 0.1875 * kE * kE / 2e-10), 1, 1e-14);
}

// The weights are IUPAC's abridged ones.
TEST(Pqr, AtomsHaveTheirElementsMass) {
  for (const auto& [names, weight] : std::initializer_list<std::pair<std::string, double>>{
           {"CA ALA", 12.011},  {"CA CA", 40.078},   {"HG SER", 1.008},   {"HG HG", 200.59},
           {"1HB2 ALA", 1.008}, {"NA HEM", 14.007},  {"Na+ Na+", 22.990}, {"FE HEM", 55.845},
           {"CD PRO", 12.011},  {"OG1 THR", 15.999}, {"SG CYS", 32.06},   {"SE MSE", 78.971},
           {"CL1 LIG", 35.45},  {"Si1 LIG", 28.085}, {"F2 LIG", 18.998},  {"ZN ZN2", 65.38},
           {"SOD SOD", 22.990}, {"CLA CLA", 35.45},  {"O5' DA", 15.999},  {"PB ATP", 30.974}}) {
    const LoadedScene loaded = parse_file("ATOM 1 " + names + " 1 1.0 2.0 3.0 0.5 1.5", "f.pqr");
    EXPECT_NEAR(loaded.scene.world.charges[0].mass / kAtomicMass / weight, 1, 5e-5) << names;
    EXPECT_THAT(loaded.warnings, testing::IsEmpty()) << names;
  }
  EXPECT_NEAR(pqr("ATOM 1 CA LIG 1 1.0 2.0 3.0 2 1.5 CA").charges[0].mass / kAtomicMass, 40.078, 5e-4);
  expect_warnings("f.pqr",
                  {{repeated("ATOM 1 MW SOL 1 1.0 2.0 3.0 -1 0\n", 3), "line 1: \"MW\" names no element"}});
}

TEST(Pqr, SaysWhatItCannotRead) {
  const std::string atom = "ATOM 1 N GLY 1 1.0 2.0 3.0 0.5 1.5\n";
  expect_warnings(
      "f.pqr", {{atom + "\nATAM 2 N GLY 1 1.0 2.0 3.0 0.5 1.5\n", "f.pqr: line 3: \"ATAM\" is no PQR record"},
                {"MODEL 1\n" + atom + "ENDMDL\nMODEL 2\n" + atom, "line 4: a second model"}});
  EXPECT_EQ(pqr("MODEL 1\n" + atom + "ENDMDL\nMODEL 2\n" + atom).charges.size(), 1U);
  EXPECT_EQ(parse_file(atom + repeated("ATAM\n", 1000), "f.pqr").warnings.back(),
            "f.pqr: 980 more warnings are not shown");
  expect_refusals("f.pqr",
                  {{"REMARK\n", "no ATOM or HETATM"},
                   {atom + "ATOM 1 N GLY 1 1.0 2.0 3.0 0.5\n", "line 2: an atom's record must end in five"},
                   {"ATOM 1 N GLY A 1 1.0 2.0 3.0 0.5\n", "line 1: an atom's record"},
                   {"ATOM 1 N GLY 1 1.0 2.0 3.0 0.5 1.5 9.0\n", "line 1: an atom's record"},
                   {"ATOM\n", "line 1: an atom's record"},
                   {"ATOM 1 N GLY 1 1.0 nan 3.0 0.5 1.5\n", "line 1: y: \"nan\" is not a number"},
                   {"ATOM 1 N GLY 1 1.0 2.0 3.0 0.5e 1.5\n", "line 1: the charge: \"0.5e\" is not a number"},
                   {"ATOM 1 N GLY 1 1.0 2.0 3.0 1.5 -0.5\n", "line 1: the radius: must not be negative"}});
}

TEST(Pqr, APdbFileDoesNotPassForOne) {
  const std::string pdb =
      repeated("ATOM      1  N   ALA A   1      11.104   6.134  -6.504  1.00 20.00           N\n", 2);
  expect_warnings("f.pqr", {{"HEADER\n" + pdb, "line 2: most charges are 1.00, like the occupancies"}});
  expect_refusals("f.pdb", {{pdb, "a PDB file has no partial charges"}});
}

// The FKBP example of APBS. Its files are not ours to include.
TEST(Pqr, GivesThePublishedBindingEnergy) {
  const char* folder = std::getenv("EFIELD_APBS_SAMPLES");
  if (folder == nullptr) GTEST_SKIP() << "EFIELD_APBS_SAMPLES does not name a folder with the files of APBS";
  const auto energy = [&](const char* name, std::size_t atoms) {
    LoadedScene loaded = open_scene((std::filesystem::path(folder) / name).string());
    EXPECT_THAT(loaded.warnings, testing::IsEmpty());
    EXPECT_EQ(loaded.scene.world.charges.size(), atoms);
    loaded.scene.world.constants.permittivity = 2;
    return energy_of(loaded.scene.world);
  };
  constexpr double kAvogadro = 6.02214076e23;
  const double binding =
      energy("1d7h-dmso-complex.pqr", 1673) - energy("1d7h-min.pqr", 1663) - energy("dmso-min.pqr", 10);
  EXPECT_NEAR(binding * kAvogadro / 1000, -15.0930, 0.00005);
}

TEST(Xyz, FindsTheChargeByItsName) {
  const Scene clean = parse_file(kSalt, "f.xyz").scene;
  ASSERT_EQ(clean.world.charges.size(), 2U);
  EXPECT_EQ(clean.world.charges[1], (Charge{.id = 2,
                                            .position = {1e-10, -2e-10, 2.5e-10},
                                            .q = -0.5 * kE,
                                            .mass = 35.45 * kAtomicMass,
                                            .label = "Cl"}));
  for (const char* text : {" 2\r\nnote=\"Properties=a \\\" b\" properties = "
                           "\"species:S:1:initial_charges:R:1:pos:R:3\" pbc=\"F F F\"\r\n"
                           "Na 1 0 0 0\r\n\r\nCl -5D-1 1 -2 2.5\r\n\r\n",
                           "2\nProperties=species:S:1:pos:R:3:forces:R:3:initial_charges:R:1:charges:R:1\n"
                           "Na 0 0 0 7 7 7 0 1\nCl 1 -2 2.5 7 7 7 0 -0.5"}) {
    EXPECT_EQ(parse_file(text, "f.extxyz").scene, clean) << text;
  }
  EXPECT_EQ(
      parse_file("1\nProperties=pos:R:3:masses:R:1:q:I:1\n0 0 0 4 2\n", "f.xyz").scene.world.charges[0].mass,
      4 * kAtomicMass);
}

TEST(Xyz, TheSpeciesOrZNamesTheElement) {
  const std::string columns = "pos:R:3:charge:R:1\n";
  const LoadedScene numbered =
      parse_file("2\nProperties=Z:I:1:" + columns + "11 0 0 0 1\n17 1 -2 2.5 -0.5", "f.xyz");
  EXPECT_EQ(numbered.scene, parse_file(kSalt, "f.xyz").scene);
  EXPECT_THAT(numbered.warnings, testing::IsEmpty());
  for (const auto& [species, weight] : std::initializer_list<std::pair<const char*, double>>{
           {"H", 1.008}, {"D", 2.0141}, {"CL", 35.45}, {"Fe3+", 55.845}, {"C12", 12.011}, {"92", 238.03}}) {
    const World world =
        parse_file("1\nProperties=species:S:1:" + columns + species + " 0 0 0 1", "f.xyz").scene.world;
    EXPECT_NEAR(world.charges[0].mass / kAtomicMass / weight, 1, 5e-5) << species;
  }
  expect_warnings("f.xyz",
                  {{"1\nProperties=Z:I:1:" + columns + "0 0 0 0 1", "line 3: \"0\" names no element"},
                   {"1\nProperties=species:S:1:" + columns + "X 0 0 0 1", "\"X\" names no element"}});
}

TEST(Xyz, AnyPeriodicAxisGetsAWarning) {
  const auto with = [](const std::string& pairs) {
    return parse_file("1\n" + pairs + " Properties=species:S:1:pos:R:3:q:R:1\nH 0 0 0 1", "f.xyz").warnings;
  };
  const std::string cell = "Lattice=[[9, 0, 0], [0, 9, 0], [0, 0, 9]] ";
  for (const std::string pbc :
       {"pbc=[F, F, T]", "pbc = [ False, True, False ]", "pbc={F F T}", "pbc=\"F F T\"", "pbc=T"}) {
    EXPECT_THAT(with(cell + pbc), testing::ElementsAre(testing::HasSubstr("periodic"))) << pbc;
    EXPECT_THAT(with(pbc), testing::SizeIs(1)) << pbc;
  }
  for (const char* pbc : {"pbc=[F, F, F] T=1", "pbc=\"False False False\"", "note=[open pbc=F"})
    EXPECT_THAT(with(cell + pbc), testing::IsEmpty()) << pbc;
}

// Found by fuzzing: these bytes have the shape of UTF-8, and stand for no character in it.
TEST(Xyz, ANameThatOnlyLooksLikeUtf8IsWindows1252) {
  const World world =
      parse_file("1\nProperties=species:S:1:pos:R:3:q:R:1\n\xF6\x8B\x96\x8C 0 0 0 1", "f.xyz").scene.world;
  EXPECT_EQ(world.charges[0].label, "ö‹–Œ");
}

TEST(Xyz, NeverGuesses) {
  const std::string head = "1\nProperties=species:S:1:pos:R:3:";
  expect_refusals("f.xyz",
                  {{"1\nsalt\nNa 0 0 0 1\n", "line 2: the columns have no names"},
                   {head + "force:R:1\nNa 0 0 0 1\n", "line 2: no column is named as the charge"},
                   {head + "a_charge:R:1:b_charge:R:1\nNa 0 0 0 1 2\n", "line 2: both \"a_charge\" and"},
                   {head + "charge:R\n", "line 2: the property \"charge\" needs a type and a width"},
                   {head + "charge:R:1\nNa 0 0 0\n", "line 3: there are 4 columns, but Properties names 5"},
                   {head + "charge:R:1\nNa 0 0 inf 1\n", "line 3: z: \"inf\" is not a number"},
                   {head + "charge:R:1\n", "line 2: the file ends after 0 of its 1 atoms"},
                   {std::string(kSalt) + "K 0 0 0 1\n", "line 5: there are more lines than the 2 atoms"},
                   {"Na 0 0 0\n", "line 1: expected the number of atoms"},
                   {"99999999999999999999999\n", "line 1: a scene holds at most 4000000"}});
  expect_warnings("f.xyz", {{repeated(kSalt, 2), "line 5: a second frame"},
                            {head + "mulliken_charges:R:1\nNa 0 0 0 1\n",
                             "line 2: the column \"mulliken_charges\" is taken"},
                            {head + "charge:R:1:vel:R:3\nNa 0 0 0 1 1 1 1\n", "\"vel\" is ignored"},
                            {head + "charge:R:1 Lattice=\"1 0 0 0 1 0 0 0 1\"\nNa 0 0 0 1\n", "periodic"}});
}

}  // namespace
}  // namespace efield::test
