#include "forces/molecules.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace polmd::test {
namespace {

constexpr const char* header = R"(
vdwtype buffered-14-7
radiussize diameter
radiusrule cubic-mean
epsilonrule hhg
vdw-14-scale 0.5
mpole-14-scale 0.4
mpole-15-scale 0.8
polar-eps 1e-11
bond-cubic -2.55
bond-quartic 3.8
urey-cubic -0.5
urey-quartic 0.7
angle-cubic -0.014
angle-quartic 0.000056
angle-pentic -0.0000007
angle-sextic 0.000000022
opbend-cubic -0.014
opbend-quartic 0.000056
opbend-pentic -0.0000007
opbend-sextic 0.000000022
torsionunit 0.5
)";

constexpr const char* amide_parameters = R"(
atom  1  1 C "carbonyl C" 6 12.011 3
atom  2  2 O "carbonyl O" 8 15.999 1
atom  3  3 H "formyl H"   1  1.008 1
atom  4  4 N "amide N"    7 14.007 3
atom  5  5 H "amide H"    1  1.008 1
atom  6  6 C "chiral C"   6 12.011 4
atom  7  7 H "chiral H"   1  1.008 1
atom  8  8 F "fluorine"   9 18.998 1
atom  9  9 O "hydroxyl O" 8 15.999 2
atom 10 10 H "hydroxyl H" 1  1.008 1
bond 1  2 600 1.22
bond 1  3 340 1.10
bond 1  4 480 1.35
bond 4  5 490 1.02
bond 4  6 370 1.44
bond 6  7 340 1.11
bond 6  8 350 1.38
bond 6  9 410 1.41
bond 9 10 560 0.95
anglep 2 1  3 45 120
anglep 2 1  4 70 124
angle  3 1  4 35 114
angle  1 4  5 50 121
angle  1 4  6 50 122
angle  5 4  6 32 117
angle  4 6  7 54 111
angle  4 6  8 60 109
angle  4 6  9 60 110
angle  7 6  8 58 108
angle  7 6  9 60 107
anglef 8 6  9 40 150 3
angle  6 9 10 54 107
strbnd   4 1 2 18 11
strbnd   4 6 7 12 5
ureybrad 7 6 9 20 2.1
opbend 0 1 0 0 50
opbend 5 4 0 0 6
opbend 0 4 0 0 13
improper 1 2 3 4 40 5
imptors  1 6 4 5 1.1 180 2 0.3 20 3
torsion 0 1 4 0 1.0 10 1 2.2 180 2 -0.5 30 3
torsion 0 4 6 0 0.3 0 1 0.4 40 4 0.2 -70 5 0.1 15 6
torsion 0 6 9 0 -1.4 25 1 0.3 0 3
pitors  1 4 6.85
strtors 4 6 9 10 1 2 3 -4 5 6 7 -8 9
angtors 10 9 6 4 1 -2 3 4 5 -6
tortors 1 4 6 9 10 4 3
 -180 -180 0.1  -180 20 0.9  -180 180 0.1
  -70 -180 1.5   -70 20 -0.7  -70 180 1.5
   50 -180 -0.4   50 20 0.6    50 180 -0.4
  180 -180 0.1   180 20 0.9   180 180 0.1
vdw  1 3.82 0.106
vdw  2 3.30 0.112
vdw  3 2.80 0.026 0.91
vdw  4 3.71 0.110
vdw  5 2.59 0.022 0.90
vdw  6 3.65 0.101
vdw  7 2.94 0.026 0.92
vdw  8 3.22 0.120
vdw  9 3.40 0.110
vdw 10 2.65 0.013 0.91
polarize  1 1.334 0.39 2 3
polarize  2 0.837 0.39 1
polarize  3 0.496 0.39 1
polarize  4 1.073 0.39 5
polarize  5 0.496 0.39 4
polarize  6 1.334 0.39 7 8 9
polarize  7 0.0   0.39 6
polarize  8 0.507 0.39 6
polarize  9 0.837 0.39 6 10
polarize 10 0.496 0.39 9
)";

constexpr const char* solvent_parameters = R"(
atom 11 11 O  "water O" 8 15.999 2
atom 12 12 H  "water H" 1  1.008 1
atom 13 13 Na "ion"    11 22.990 0
bond     11 12    550 0.96
angle    12 11 12  48 108
ureybrad 12 11 12  -8 1.55
vdw 11 3.40 0.110
vdw 12 2.65 0.013 0.91
vdw 13 2.95 0.280
polarize 11 0.837 0.39 12
polarize 12 0.496 0.39 11
polarize 13 0.120 0.25
)";

constexpr const char* polymer_parameters = R"(
atom 1 1 C "backbone" 6 12.011 3
atom 2 2 C "backbone" 6 12.011 2
atom 3 3 C "backbone" 6 12.011 2
atom 4 4 H "side"     1  1.008 1
bond 1 2 300 1.5
bond 2 3 310 1.6
bond 3 1 320 1.4
bond 1 4 340 1.1
angle  1 2 3 50 120
angle  2 3 1 50 125
anglep 3 1 2 50 130
angle  4 1 2 30 115
angle  4 1 3 30 110
opbend 0 1 0 0 10
torsion 0 1 2 0 0.5 20 1
torsion 0 2 3 0 0.6 30 2
torsion 0 3 1 0 0.7 40 3
vdw 1 3.8 0.10
vdw 2 3.7 0.11
vdw 3 3.6 0.12
vdw 4 2.9 0.03 0.9
polarize 1 1.3 0.39 4
polarize 2 1.2 0.39
polarize 3 1.1 0.39
polarize 4 0.5 0.39 1
)";

/// The dipoles and traceless quadrupoles of sites with no symmetry, and with those of their frames.
constexpr const char* lopsided = "0.11 -0.07 0.19\n0.21\n0.06 -0.34\n-0.09 0.12 0.13";
constexpr const char* twofold = "0 0 0.14\n0.38\n0 -0.42\n0 0 0.04";
constexpr const char* axial = "0 0 -0.12\n0.05\n0 0.05\n0 0 -0.1";
constexpr const char* spherical = "0 0 0\n0\n0 0\n0 0 0";

std::string multipole(const char* type_and_frame, double charge, const char* moments) {
  return fmt::format("multipole {} {}\n{}\n", type_and_frame, charge, moments);
}

std::string solvent() {
  return std::string(header) + solvent_parameters + multipole("11 -12 -12", -0.52, twofold) +
         multipole("12 11 12", 0.26, lopsided) + multipole("13", 1, spherical);
}

}  // namespace

Specimen solvated_amide() {
  const std::string multipoles = multipole("1 -2 -4", 0.6, lopsided) +      // bisector
                                 multipole("2 1 4", -0.65, lopsided) +      // z, then x
                                 multipole("3 1", 0.05, axial) +            // z only
                                 multipole("4 -1 -5 -6", -0.2, lopsided) +  // threefold
                                 multipole("5 4 1", 0.15, lopsided) +       //
                                 multipole("6 4 9 8", 0.35, lopsided) +     // chiral
                                 multipole("7 6 -8 -9", 0.05, lopsided) +   // z, then bisector
                                 multipole("8 6 9 4", -0.2, lopsided) +     // chiral
                                 multipole("9 6 10", -0.4, lopsided) +      //
                                 multipole("10 9 6", 0.25, lopsided);
  return {.atoms = {{1, {-1.93, 0.31, 0.12}, {1, 2, 3}},
                    {2, {-2.08, 1.51, -0.13}, {0}},
                    {3, {-2.79, -0.39, 0.21}, {0}},
                    {4, {-0.71, -0.29, 0.18}, {0, 4, 5}},
                    {5, {-0.68, -1.21, -0.31}, {3}},
                    {6, {0.52, 0.47, -0.04}, {3, 6, 7, 8}},
                    {7, {0.43, 1.45, 0.48}, {5}},
                    {8, {0.71, 0.72, -1.41}, {5}},
                    {9, {1.63, -0.27, 0.45}, {5, 9}},
                    {10, {2.41, 0.07, -0.03}, {8}},
                    {11, {-0.21, -3.02, -1.17}, {11, 12}},
                    {12, {0.71, -3.19, -0.91}, {10}},
                    {12, {-0.33, -3.24, -2.08}, {10}},
                    {13, {1.37, -1.92, 2.31}}},
          .parameters = solvent() + amide_parameters + multipoles};
}

Specimen hydrated_ion() {
  return {.atoms = {{11, {-1.42, 0.11, 0.07}, {1, 2}},
                    {12, {-0.45, 0.03, -0.02}, {0}},
                    {12, {-1.83, -0.61, -0.43}, {0}},
                    {11, {1.47, -0.08, 0.13}, {4, 5}},
                    {12, {1.91, 0.37, -0.61}, {3}},
                    {12, {1.88, -0.93, 0.27}, {3}},
                    {13, {-0.23, 1.51, 1.87}}},
          .parameters = solvent()};
}

Specimen polymer(int turns) {
  constexpr double pitch = 3.9;
  // On a plane of the PME grid the energy's curvature jumps, which spoils finite differences.
  constexpr Vec3d off_grid{0.13, 0.07, 0.11};
  Specimen helix{
      .atoms = {},
      .parameters = std::string(header) + polymer_parameters + multipole("1 2 3", -0.2, lopsided) +
                    multipole("2 -1 -3", 0.3, lopsided) + multipole("3 1 2", -0.2, lopsided) +
                    multipole("4 1 3", 0.1, lopsided),
      .cell = cube(13)};
  helix.cell.lengths.x = turns * pitch;
  const int count = 4 * turns;
  for (int first = 0; first < count; first += 4) {
    const auto on_helix = [&](double turn, double radius) {
      const double angle = 2 * std::numbers::pi * turn;
      return off_grid + Vec3d{pitch * (first / 4.0 + turn), radius * std::cos(angle),
                              radius * std::sin(angle)};
    };
    helix.atoms.push_back(
        {1, on_helix(0, 0.5), {(first + count - 2) % count, first + 1, first + 3}});
    helix.atoms.push_back({2, on_helix(0.32, 0.45), {first, first + 2}});
    helix.atoms.push_back({3, on_helix(0.68, 0.4), {first + 1, (first + 4) % count}});
    helix.atoms.push_back({4, on_helix(0.02, 1.6), {first}});
  }
  return helix;
}

}  // namespace polmd::test
