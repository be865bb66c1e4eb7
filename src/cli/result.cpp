#include "cli/result.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "cli/output.hpp"

namespace polmd::cli {
namespace {

struct Result {
  std::FILE* stream = nullptr;  ///< the true standard output, between begin_json and end_json
  bool has_frames = false;
  Json members = Json::object();
  Json warnings = Json::array();
};

Result& result() {
  static Result only;
  return only;
}

}  // namespace

bool wants_json() {
  return result().stream != nullptr;
}

void record(std::string_view name, Json value) {
  result().members.set(name, std::move(value));
}

void record_frame(const Json& frame) {
  if (!wants_json()) return;
  std::fputs(std::exchange(result().has_frames, true) ? ",\n" : "{\"frames\":[\n", result().stream);
  std::fputs(frame.text().c_str(), result().stream);
  flush_output(result().stream);
}

void warn(std::string_view message) {
  pass_on_warnings(std::array{std::string("warning: ").append(message)});
}

void pass_on_warnings(std::span<const std::string> lines) {
  for (const std::string& line : lines) {
    print_aside(line);
    result().warnings.append(line);
  }
}

void begin_json() {
  std::FILE* const stream = fdopen(dup(STDOUT_FILENO), "w");
  if (stream == nullptr || std::freopen("/dev/null", "w", stdout) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
  result().stream = stream;
}

void fall_silent() {
  begin_json();
  result().stream = nullptr;
  mute_asides();
}

void end_json(std::optional<std::string_view> failure) {
  if (!wants_json()) return;
  std::FILE* const stream = std::exchange(result().stream, nullptr);
  record("warnings", std::move(result().warnings));
  record("status", failure ? "failed" : "ok");
  if (failure) record("cause", *failure);
  std::string members = result().members.text() + "\n";
  if (result().has_frames) members.replace(0, 1, "\n],");
  std::fputs(members.c_str(), stream);
  flush_output(stream);
}

}  // namespace polmd::cli
