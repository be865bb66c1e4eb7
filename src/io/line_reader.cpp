#include "io/line_reader.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "io/files.hpp"
#include "io/input_error.hpp"
#include "io/limits.hpp"

namespace polmd {

LineReader::LineReader(const std::filesystem::path& path)
    : stream_(std::make_unique<std::ifstream>(open_file(path))), name_(path.string()) {}

LineReader::LineReader(Source source)
    : stream_(std::make_unique<std::istringstream>(std::move(source.text))),
      name_(std::move(source.name)) {}

std::optional<std::string_view> LineReader::next() {
  for (; used_ < buffer_.size() || !stream_->eof(); read_block()) {
    Token rest{nullptr, std::string_view(buffer_).substr(used_)};
    const std::string_view line = take_line(rest).text;
    if (line.size() > limits::line_length) {
      const Source start{name_, std::string(line), count_ + 1};
      throw InputError({&start, start.text},
                       fmt::format("a line may have at most {} bytes", limits::line_length));
    }
    // Only what follows a line shows that it, and a line end of two bytes, are whole.
    if (rest.text.empty() && !stream_->eof()) continue;
    used_ = buffer_.size() - rest.text.size();
    ++count_;
    return line;
  }
  return {};
}

void LineReader::read_block() {
  constexpr std::size_t block = 1 << 14;
  buffer_.erase(0, std::exchange(used_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  stream_->read(buffer_.data() + kept, block);
  if (stream_->bad()) throw InputError(fmt::format("cannot read all of {}", name_));
  buffer_.resize(kept + stream_->gcount());
}

Source read_text(const std::filesystem::path& path) {
  LineReader lines(path);
  Source source{lines.name(), ""};
  while (const auto line = lines.next()) source.text.append(*line).push_back('\n');
  return source;
}

}  // namespace polmd
