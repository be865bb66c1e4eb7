#include "io/pieces.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace polmd {

void add_lines(Pieces& pieces, std::size_t count,
               const std::function<std::string(std::size_t, std::size_t)>& lines) {
  constexpr std::size_t lines_per_piece = 4096;  // about a millisecond of work
  constexpr std::size_t most_threads = 16;
  const std::size_t before = pieces.size();
  const std::size_t added = (count + lines_per_piece - 1) / lines_per_piece;
  pieces.resize(before + added);

  std::atomic<std::size_t> taken = 0;
  const auto work = [&] {
    for (std::size_t piece = taken++; piece < added; piece = taken++) {
      const std::size_t first = piece * lines_per_piece;
      pieces[before + piece] = lines(first, std::min(count, first + lines_per_piece));
    }
  };
  const std::size_t threads =
      std::min({added, most_threads, std::size_t{std::thread::hardware_concurrency()}});
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads) others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace polmd
