// The engine works in Å, ps, g/mol, kcal/mol, e, K and atm. The values are Tinker's.
#pragma once

namespace polmd::units {

inline constexpr double coulomb = 332.0637133;            // kcal Å/(mol e²)
inline constexpr double kcal = 418.4;                     // g Å²/ps²
inline constexpr double gas_constant = 1.9872042586e-3;   // kcal/(mol K)
inline constexpr double atmospheres = 68568.4112;         // in 1 kcal/(mol Å³)
inline constexpr double debyes = 4.803206802;             // in 1 e Å
inline constexpr double electronvolt = 23.060547830619;   // kcal/mol
inline constexpr double bohr = 0.529177210544;            // Å
inline constexpr double avogadro = 6.02214076e23;         // 1/mol
inline constexpr double degrees = 57.295779513082320877;  // in 1 rad
/// In a field of 1 e/Å².
inline constexpr double megavolts_per_cm = 1439.96455;

}  // namespace polmd::units
