// The first record of a DCD file.
#pragma once

namespace polmd::dcd {

/// Between its two lengths.
inline constexpr int header_words = 21;

/// Places of 4-byte words from the start of a file whose lengths have 4 bytes.
inline constexpr int mark = 1, frames = 2, first_step = 3, interval = 4, last_step = 5;
inline constexpr int fixed_atoms = 10, time_step = 11, has_cell = 12, has_fourth_axis = 13;
inline constexpr int charmm_version = 21, title_length = 23;

inline constexpr double time_unit = 0.04888821;  // ps

/// Later versions of CHARMM give the cell as a matrix. All other programs claim to be version 24.
inline constexpr int last_version_with_angles = 25;

}  // namespace polmd::dcd
