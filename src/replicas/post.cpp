#include "replicas/post.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <string>

#include "replicas/launcher.hpp"

namespace polmd {

Post::Post() : network_(open_network()) {
  if (!network_) return;
  placement_ = network_->placement();
  courier_ = std::jthread(&Post::fetch_until_farewells, this);
}

Post::~Post() {
  broadcast({.kind = Kind::farewell, .from = {.rank = placement_.rank}});
}

std::vector<Address> Post::on_all_ranks(Address::Role role) const {
  std::vector<Address> addresses(placement_.ranks, {.role = role});
  for (int rank = 0; rank < placement_.ranks; ++rank) addresses[rank].rank = rank;
  return addresses;
}

void Post::announce(Ending ending) {
  if (ending > announced()) broadcast({.kind = Kind::announcement, .ending = ending});
}

Ending Post::announced() {
  const std::scoped_lock lock(mutex_);
  return announced_;
}

void Post::send(int rank, const Envelope& envelope, const Message& contents) {
  const std::scoped_lock lock(mutex_);
  if (rank == placement_.rank) {
    deliver(envelope, contents);
  } else {
    network_->send(rank, Message().put(envelope).put_all(contents.bytes()).bytes());
  }
}

void Post::broadcast(const Envelope& envelope) {
  for (int rank = 0; rank < placement_.ranks; ++rank) send(rank, envelope);
}

/// With the mutex held.
void Post::deliver(const Envelope& envelope, Message contents) {
  switch (envelope.kind) {
    case Kind::letter:
      letters_[{envelope.from, envelope.to}].push_back(std::move(contents));
      break;
    case Kind::closing:
      closed_.insert(envelope.from);
      break;
    case Kind::announcement:
      announced_ = std::max(announced_, envelope.ending);
      break;
    case Kind::farewell:
      gone_ranks_.insert(envelope.from.rank);
      break;
  }
  delivered_.notify_all();
}

Message Post::receive(const Address& from, const Address& to) {
  std::unique_lock lock(mutex_);
  std::deque<Message>& queue = letters_[{from, to}];
  delivered_.wait(lock, [&] {
    return !queue.empty() || closed_.contains(from) || gone_ranks_.contains(from.rank);
  });
  if (queue.empty()) throw Deserted();
  Message message = std::move(queue.front());
  queue.pop_front();
  return message;
}

/// MPI's own waits would keep a core busy.
void Post::fetch_until_farewells() {
  for (;; std::this_thread::sleep_for(std::chrono::microseconds(200))) {
    const std::scoped_lock lock(mutex_);
    while (std::optional<std::string> bytes = network_->receive()) {
      Message parcel(std::move(*bytes));
      const auto envelope = parcel.take<Envelope>();
      deliver(envelope, Message(parcel.take_all<std::string>()));
    }
    if (std::ssize(gone_ranks_) == placement_.ranks) return;
  }
}

Mailbox::~Mailbox() {
  post_.broadcast({.kind = Post::Kind::closing, .from = address_});
}

void Mailbox::send(const Address& to, const Message& message) {
  post_.send(to.rank, {.kind = Post::Kind::letter, .from = address_, .to = to}, message);
}

Message Mailbox::receive(const Address& from) {
  return post_.receive(from, address_);
}

Message Mailbox::confer(std::span<const Address> members, const Message& own,
                        const std::function<Message(std::vector<Message>&)>& answer) {
  if (address_ != members.front()) {
    send(members.front(), own);
    return receive(members.front());
  }
  std::vector<Message> all{own};
  for (const Address& member : members.subspan(1)) all.push_back(receive(member));
  Message result = answer(all);
  for (const Address& member : members.subspan(1)) send(member, result);
  return result;
}

void run_on_all_ranks(Post& post, const std::function<void()>& work) {
  std::exception_ptr failure;
  std::exception_ptr desertion;
  std::string cause;
  try {
    work();
  } catch (const Deserted&) {
    desertion = std::current_exception();
  } catch (const std::exception& error) {
    failure = std::current_exception();
    cause = error.what();
  }
  const std::vector<Address> reporters = post.on_all_ranks(Address::Role::reporter);
  const int rank = post.placement().rank;
  Mailbox mailbox(post, reporters[rank]);
  // The other ranks end well, or the launcher would kill rank 0 before it has printed the cause.
  if (rank > 0) {
    mailbox.send(reporters.front(), Message().put_all(cause));
    return;
  }

  if (failure) std::rethrow_exception(failure);
  for (const Address& reporter : std::span(reporters).subspan(1)) {
    cause = mailbox.receive(reporter).take_all<std::string>();
    if (!cause.empty())
      throw std::runtime_error(fmt::format("on rank {}: {}", reporter.rank, cause));
  }
  if (desertion) std::rethrow_exception(desertion);
}

}  // namespace polmd
