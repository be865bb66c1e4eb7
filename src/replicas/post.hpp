// Messages between the threads of a job, alike within one process and across MPI ranks. Whoever
// waits for a sender that has ended gets an exception, so a failure never leaves another hanging.
#pragma once

#include <compare>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "device/network.hpp"
#include "replicas/message.hpp"
#include "tasks/dynamic.hpp"

namespace polmd {

struct Address {
  enum class Role : std::uint8_t { reporter, organizer, runner, writer };

  int rank = 0;
  Role role = Role::reporter;
  int set = 0, replica = 0;  ///< of a runner or a writer

  auto operator<=>(const Address&) const = default;
};

/// The sender has ended. That is a consequence of a failure or a stop, never the cause.
class Deserted : public std::runtime_error {
 public:
  Deserted() : std::runtime_error("another replica has ended early") {}
};

/// One for each process.
class Post {
 public:
  /// Starts MPI if a launcher such as mpirun or srun has started several ranks.
  Post();
  /// Waits until the other ranks are done too.
  ~Post();
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;

  const Placement& placement() const { return placement_; }

  /// The address with this role on each rank.
  std::vector<Address> on_all_ranks(Address::Role role) const;

  /// Tells all ranks why the job is to end. Of several reasons, the last in `Ending` holds.
  void announce(Ending ending);
  Ending announced();

 private:
  friend class Mailbox;

  enum class Kind : std::uint8_t { letter, closing, announcement, farewell };
  struct Envelope {
    Kind kind;
    Address from = {}, to = {};
    Ending ending = Ending::none;
  };

  void send(int rank, const Envelope& envelope, const Message& contents = Message());
  void broadcast(const Envelope& envelope);
  void deliver(const Envelope& envelope, Message contents);
  Message receive(const Address& from, const Address& to);
  void fetch_until_farewells();

  std::unique_ptr<Network> network_;
  Placement placement_;

  std::mutex mutex_;
  std::condition_variable delivered_;
  std::map<std::pair<Address, Address>, std::deque<Message>> letters_;
  std::set<Address> closed_;
  std::set<int> gone_ranks_;
  Ending announced_ = Ending::none;

  std::jthread courier_;
};

/// Holds an address. Its end releases all who wait for a message from there.
class Mailbox {
 public:
  Mailbox(Post& post, const Address& address) : post_(post), address_(address) {}
  ~Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  void send(const Address& to, const Message& message);
  /// Waits. Throws `Deserted` if nothing more can come.
  Message receive(const Address& from);

  /// Each member hands in a message. The first member turns them all into one answer, which each
  /// gets; if it cannot, because it throws or a member has ended, none does.
  Message confer(std::span<const Address> members, const Message& own,
                 const std::function<Message(std::vector<Message>&)>& answer);

 private:
  Post& post_;
  Address address_;
};

/// Runs the work on each rank. Rank 0 then throws the first failure of any rank.
void run_on_all_ranks(Post& post, const std::function<void()>& work);

}  // namespace polmd
