// One entry to all readers of files, for libFuzzer; see tools/fuzz.
#pragma once

#include <string_view>

namespace polmd::test {

/// Form feeds part the input. The first part names the reader, and the others are its files:
///
///     system      .xyz, key, .prm
///     archive     .arc
///     dcd         .dcd
///     restart     .dyn of two atoms
///     checkpoint  .ckpt
///     sections    names and contents in turn, which get the checksums of a checkpoint
///     snap        .snapparam, .snapcoeff
///
/// Whatever the input, this either returns or throws an `InputError`.
void read_anything(std::string_view input);

}  // namespace polmd::test
