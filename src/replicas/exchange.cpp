#include "replicas/exchange.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "physics/random.hpp"

namespace polmd {
namespace {

constexpr std::string_view ledger_name = "exchange.ckpt";
constexpr std::string_view ledger_signature = "polmd exchange 1";

/// The whole numbers of the next line, which must start with the label.
std::vector<std::int64_t> labelled_numbers(Token& rest, std::string_view label) {
  Token line = take_line(rest);
  if (const Token word = take_word(line); word.text != label) {
    throw InputError(word, fmt::format("expected '{}'", label));
  }
  std::vector<std::int64_t> numbers;
  for (const Token& word : words(line)) {
    const std::optional<std::int64_t> number = parse_integer(word.text);
    if (!number || *number < 0) throw InputError(word, "expected a count");
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

std::optional<int> exchange_partner(int state, int state_count, std::int64_t round) {
  const int partner = (state + round) % 2 == 1 ? state + 1 : state - 1;
  return partner >= 0 && partner < state_count ? std::optional(partner) : std::nullopt;
}

bool ExchangeLedger::exists(const std::filesystem::path& folder) {
  return is_file(folder / ledger_name);
}

ExchangeLedger::ExchangeLedger(const std::filesystem::path& folder, int state_count)
    : folder_(folder), walkers_(state_count), tallies_(state_count - 1) {
  std::iota(walkers_.begin(), walkers_.end(), 0);
  if (!exists(folder)) return;
  const Source source = read_source(folder / ledger_name);
  Token rest{&source, source.text};
  if (const Token line = trim(take_line(rest)); line.text != ledger_signature) {
    throw InputError(line, "this release does not know such a record of exchanges");
  }
  const std::vector<std::int64_t> saves = labelled_numbers(rest, "saves");
  const std::vector<std::int64_t> walkers = labelled_numbers(rest, "walkers");
  const std::vector<std::int64_t> attempts = labelled_numbers(rest, "attempts");
  const std::vector<std::int64_t> swaps = labelled_numbers(rest, "swaps");
  if (saves.size() != 1 || attempts.size() + 1 != walkers.size() ||
      swaps.size() != attempts.size()) {
    throw InputError(source.name + " is damaged or cut short");
  }
  saves_ = saves.front();
  walkers_.assign(walkers.begin(), walkers.end());
  tallies_.resize(attempts.size());
  for (std::size_t pair = 0; pair < attempts.size(); ++pair) {
    tallies_[pair] = {attempts[pair], swaps[pair]};
  }
}

void ExchangeLedger::require_states(int count) const {
  if (count == state_count()) return;
  throw InputError(fmt::format("{} holds the exchanges of {} replicas, not of {}", folder_.string(),
                               state_count(), count),
                   "go on with as many, or move that folder away to start afresh");
}

std::vector<int> ExchangeLedger::exchange(std::span<const double> rises, std::int64_t round,
                                          const Progress& progress) {
  const RandomStream stream{
      .seed = progress.seed, .purpose = Purpose::exchange, .step = progress.step};
  std::vector<int> sources(walkers_.size());
  std::iota(sources.begin(), sources.end(), 0);
  for (int state = 0; state < state_count(); ++state) {
    if (exchange_partner(state, state_count(), round) != state + 1) continue;
    ++tallies_[state].attempts;
    if (stream[state].uniform < std::exp(-rises[state] - rises[state + 1])) {
      ++tallies_[state].swaps;
      std::swap(sources[state], sources[state + 1]);
      std::swap(walkers_[state], walkers_[state + 1]);
    }
  }
  unstored_rows_ +=
      fmt::format("{},{:.6f},{}\n", progress.step, progress.time(), fmt::join(walkers_, ","));
  return sources;
}

ExchangeLedger ExchangeLedger::take_for_save() {
  ++saves_;
  ExchangeLedger copy = *this;
  unstored_rows_.clear();
  return copy;
}

void ExchangeLedger::store(Journal& journal) const {
  const std::filesystem::path table = folder_ / "exchanges.csv";
  std::string heading;
  if (length_of(table) == 0) {
    heading = "step,time_ps";
    for (int state = 0; state < state_count(); ++state) heading += fmt::format(",state_{}", state);
    heading += '\n';
  }
  std::string attempts = "attempts";
  std::string swaps = "swaps";
  for (const Tally& tally : tallies_) {
    attempts += fmt::format(" {}", tally.attempts);
    swaps += fmt::format(" {}", tally.swaps);
  }
  const std::string text = fmt::format("{}\nsaves {}\nwalkers {}\n{}\n{}\n", ledger_signature,
                                       saves_, fmt::join(walkers_, " "), attempts, swaps);
  journal.change({added_lines(table, {heading, unstored_rows_})},
                 {{folder_ / ledger_name, [&](const OpenFile& file) { file.store({text}); }}});
}

double acceptance(const ExchangeLedger::Tally& tally) {
  return static_cast<double>(tally.swaps) / static_cast<double>(tally.attempts);
}

}  // namespace polmd
