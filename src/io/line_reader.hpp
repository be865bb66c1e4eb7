// The lines of a text file, read in blocks, so that a file of another kind is refused at once.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace polmd {

class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path);
  explicit LineReader(Source source);

  /// Without its line end, and valid until the next call. Throws an `InputError` for a line that is
  /// too long or cannot be read.
  std::optional<std::string_view> next();

  const std::string& name() const { return name_; }
  /// Of the lines read so far.
  long count() const { return count_; }

 private:
  void read_block();

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::string buffer_;
  std::size_t used_ = 0;  ///< bytes at the start of `buffer_`
  long count_ = 0;
};

/// All lines of a file, each ended by a line feed.
Source read_text(const std::filesystem::path& path);

}  // namespace polmd
