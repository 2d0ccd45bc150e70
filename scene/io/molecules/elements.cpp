#include "scene/io/molecules/elements.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "scene/constants.hpp"
#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

// From J. Meija et al., "Atomic weights of the elements 2013 (IUPAC Technical Report)", Pure and Applied
// Chemistry 88, 265 (2016), as the Atomic Simulation Environment lists them, to at most six digits. For a
// range this is the conventional value, and for an element with no standard weight, the most stable isotope.
constexpr std::array<Element, 118> kElements{
    {{"H", 1.008},       {"He", 4.0026},     {"Li", 6.94},       {"Be", 9.01218},    {"B", 10.81},
     {"C", 12.011},      {"N", 14.007},      {"O", 15.999},      {"F", 18.9984},     {"Ne", 20.1797},
     {"Na", 22.9898},    {"Mg", 24.305},     {"Al", 26.9815},    {"Si", 28.085},     {"P", 30.9738},
     {"S", 32.06},       {"Cl", 35.45},      {"Ar", 39.948},     {"K", 39.0983},     {"Ca", 40.078},
     {"Sc", 44.9559},    {"Ti", 47.867},     {"V", 50.9415},     {"Cr", 51.9961},    {"Mn", 54.938},
     {"Fe", 55.845},     {"Co", 58.9332},    {"Ni", 58.6934},    {"Cu", 63.546},     {"Zn", 65.38},
     {"Ga", 69.723},     {"Ge", 72.63},      {"As", 74.9216},    {"Se", 78.971},     {"Br", 79.904},
     {"Kr", 83.798},     {"Rb", 85.4678},    {"Sr", 87.62},      {"Y", 88.9058},     {"Zr", 91.224},
     {"Nb", 92.9064},    {"Mo", 95.95},      {"98Tc", 97.9072},  {"Ru", 101.07},     {"Rh", 102.906},
     {"Pd", 106.42},     {"Ag", 107.868},    {"Cd", 112.414},    {"In", 114.818},    {"Sn", 118.71},
     {"Sb", 121.76},     {"Te", 127.6},      {"I", 126.904},     {"Xe", 131.293},    {"Cs", 132.905},
     {"Ba", 137.327},    {"La", 138.905},    {"Ce", 140.116},    {"Pr", 140.908},    {"Nd", 144.242},
     {"145Pm", 144.913}, {"Sm", 150.36},     {"Eu", 151.964},    {"Gd", 157.25},     {"Tb", 158.925},
     {"Dy", 162.5},      {"Ho", 164.93},     {"Er", 167.259},    {"Tm", 168.934},    {"Yb", 173.054},
     {"Lu", 174.967},    {"Hf", 178.49},     {"Ta", 180.948},    {"W", 183.84},      {"Re", 186.207},
     {"Os", 190.23},     {"Ir", 192.217},    {"Pt", 195.084},    {"Au", 196.967},    {"Hg", 200.592},
     {"Tl", 204.38},     {"Pb", 207.2},      {"Bi", 208.98},     {"209Po", 208.982}, {"210At", 209.987},
     {"222Rn", 222.018}, {"223Fr", 223.02},  {"226Ra", 226.025}, {"227Ac", 227.028}, {"Th", 232.038},
     {"Pa", 231.036},    {"U", 238.029},     {"237Np", 237.048}, {"244Pu", 244.064}, {"243Am", 243.061},
     {"247Cm", 247.07},  {"247Bk", 247.07},  {"251Cf", 251.08},  {"252Es", 252.083}, {"257Fm", 257.095},
     {"258Md", 258.098}, {"259No", 259.101}, {"262Lr", 262.11},  {"267Rf", 267.122}, {"268Db", 268.126},
     {"271Sg", 271.134}, {"270Bh", 270.133}, {"269Hs", 269.134}, {"278Mt", 278.156}, {"281Ds", 281.165},
     {"281Rg", 281.166}, {"285Cn", 285.177}, {"286Nh", 286.182}, {"289Fl", 289.19},  {"289Mc", 289.194},
     {"293Lv", 293.204}, {"293Ts", 293.208}, {"294Og", 294.214}}};
constexpr std::array<Element, 2> kIsotopes{{{"D", 2.01410}, {"T", 3.01605}}};

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

const Element* element_numbered(std::size_t atomic_number) {
  return atomic_number >= 1 && atomic_number <= kElements.size() ? &kElements[atomic_number - 1] : nullptr;
}

const Element* element_with_symbol(std::string_view symbol) {
  std::string usual = lowered(symbol);
  if (usual.empty() || !is_ascii_letter(usual[0])) return nullptr;
  usual[0] = static_cast<char>(usual[0] - 'a' + 'A');
  for (const std::span<const Element> table : {std::span<const Element>(kElements), {kIsotopes}}) {
    if (const auto found = std::ranges::find(table, usual, &Element::symbol); found != table.end())
      return &*found;
  }
  return nullptr;
}

std::string_view letters_of(std::string_view name) {
  const auto first = std::ranges::find_if(name, is_ascii_letter);
  return {first, std::find_if_not(first, name.end(), is_ascii_letter)};
}

void AtomMasses::assign(Charge& atom, const Element* element, std::string_view name, std::size_t line) {
  if (element != nullptr) {
    atom.mass = element->weight * kAtomicMass;
  } else if (!std::exchange(warned_, true)) {
    warnings_.add(line, fmt::format("\"{}\" names no element, so this atom and any others like it weigh 1 g",
                                    excerpt(name)));
  }
}

}  // namespace efield
