// An error in any call ends the whole job with MPI's own message, which is its default.
#include "device/network.hpp"

#include <mpi.h>

#include <limits>
#include <list>
#include <stdexcept>
#include <utility>

namespace polmd {
namespace {

class MpiNetwork final : public Network {
 public:
  MpiNetwork() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI allows no threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &placement_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &placement_.ranks);
    MPI_Comm node{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &placement_.node_rank);
    MPI_Comm_size(node, &placement_.node_ranks);
    MPI_Comm_free(&node);
  }

  ~MpiNetwork() override {
    while (!parcels_.empty()) forget_delivered();
    MPI_Finalize();
  }

  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;

  Placement placement() const override { return placement_; }

  void send(int rank, std::string bytes) override {
    if (bytes.size() > std::numeric_limits<int>::max()) {
      throw std::runtime_error("a message between ranks is limited to 2 GB");
    }
    Parcel& parcel = parcels_.emplace_back(Parcel{std::move(bytes), MPI_REQUEST_NULL});
    MPI_Isend(parcel.bytes.data(), static_cast<int>(parcel.bytes.size()), MPI_BYTE, rank, 0,
              MPI_COMM_WORLD, &parcel.request);
  }

  std::optional<std::string> receive() override {
    forget_delivered();
    int arrived = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(size, '\0');
    MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return bytes;
  }

 private:
  struct Parcel {
    std::string bytes;
    MPI_Request request;
  };

  void forget_delivered() {
    parcels_.remove_if([](Parcel& parcel) {
      int delivered = 0;
      MPI_Test(&parcel.request, &delivered, MPI_STATUS_IGNORE);
      return delivered != 0;
    });
  }

  Placement placement_;
  std::list<Parcel> parcels_;  ///< on their way, at addresses that MPI holds
};

}  // namespace
}  // namespace polmd

polmd::Network* polmd_open_network() {
  return new polmd::MpiNetwork;
}
