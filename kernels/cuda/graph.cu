#include "cuda/graph.hpp"

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "cuda/handles.hpp"

// CUDA 13 gave these functions the plain names that older ones had.
#if CUDART_VERSION < 13000
#define cudaGraphAddNode cudaGraphAddNode_v2
#undef cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v3
#endif

namespace polmd {
namespace {

__global__ void signal_condition(Condition condition) {
  condition.signal();
}

class Graph final : public Executable {
 public:
  Graph(const Program& program, const KernelTable& kernels, Backend& backend, cudaStream_t stream,
        Launching launching)
      : kernels_(kernels),
        backend_(backend),
        stream_(stream),
        forks_(launching == Launching::graph) {
    int most_urgent = 0;
    if (forks_) {
      check(cudaDeviceGetStreamPriorityRange(nullptr, &most_urgent), "read the stream priorities");
    }
    for (int priority = 0; priority >= most_urgent; --priority) {
      capture_streams_.push_back(make_stream(priority));
    }
    cudaGraph_t graph = nullptr;
    check(cudaGraphCreate(&graph, 0), "create a graph");
    const Shared<cudaGraph_t> owner(graph, cudaGraphDestroy);
    add(program, {graph, {}, static_cast<int>(capture_streams_.size()) - 1, 0}, {});
    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiate(&executable, graph, cudaGraphInstantiateFlagUseNodePriority),
          "instantiate a graph");
    executable_.reset(executable, cudaGraphExecDestroy);
  }

  void run() override {
    backend_.make_current();
    check(cudaGraphLaunch(executable_.get(), stream_), "launch a graph");
  }

 private:
  using Nodes = std::vector<cudaGraphNode_t>;

  /// Where the next node goes.
  struct Place {
    cudaGraph_t graph;
    Nodes after;
    int urgency;  ///< indexes the capture streams
    int depth;    ///< of branches within branches
  };

  /// Returns the last nodes. If the program is the body of a loop, `closing` is its condition.
  Nodes add(const Program& program, Place place, Condition closing) {
    const std::vector<Program::Node>& nodes = program.nodes();
    const auto condition_at = [&](std::size_t index) {
      if (index == nodes.size()) return closing;
      const auto* conditional = std::get_if<Program::Conditional>(&nodes[index]);
      if (conditional == nullptr) return Condition{};
      Condition condition{.flag = conditional->flag};
      check(cudaGraphConditionalHandleCreate(&condition.handle, place.graph), "create a condition");
      return condition;
    };

    Condition condition = condition_at(0);
    signal(condition, place);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const Condition next = condition_at(index + 1);
      Condition unsignalled = next;
      if (const auto* launch = std::get_if<Program::Launch>(&nodes[index])) {
        launchers_.push_back(kernels_.launcher(*launch, backend_));
        capture(place, unsignalled, launchers_.back());
      } else if (const auto* conditional = std::get_if<Program::Conditional>(&nodes[index])) {
        add_conditional(*conditional, condition, place);
      } else {
        add_branches(std::get<Program::Branches>(nodes[index]), place);
      }
      signal(unsignalled, place);
      condition = next;
    }
    return place.after;
  }

  void add_conditional(const Program::Conditional& conditional, Condition condition, Place& place) {
    cudaGraphNodeParams parameters{};
    parameters.type = cudaGraphNodeTypeConditional;
    parameters.conditional.handle = condition.handle;
    parameters.conditional.type =
        conditional.repeats ? cudaGraphCondTypeWhile : cudaGraphCondTypeIf;
    parameters.conditional.size = 1;
    cudaGraphNode_t node = nullptr;
    check(cudaGraphAddNode(&node, place.graph, place.after.data(), nullptr, place.after.size(),
                           &parameters),
          "add a conditional node");
    add(*conditional.body, {parameters.conditional.phGraph_out[0], {}, place.urgency, place.depth},
        conditional.repeats ? condition : Condition{});
    place.after = {node};
  }

  /// The first branch keeps its urgency. The others yield to it, and the more so the longer they
  /// may take: a side branch of an inner fork is needed sooner than one of an outer fork.
  void add_branches(const Program::Branches& branches, Place& place) {
    if (!forks_) {
      for (const Program& branch : branches.programs) place.after = add(branch, place, {});
      return;
    }
    Nodes ends;
    for (const Program& branch : branches.programs) {
      const int urgency = ends.empty() ? place.urgency : std::min(place.urgency, place.depth);
      for (cudaGraphNode_t end :
           add(branch, {place.graph, place.after, urgency, place.depth + 1}, {})) {
        ends.push_back(end);
      }
    }
    place.after = std::move(ends);
  }

  void signal(Condition condition, Place& place) {
    if (condition.flag == nullptr) return;
    capture(place, condition,
            [](const Queue& queue) { launch(signal_condition, 1, 1, queue, queue.condition); });
  }

  /// Adds what a launcher queues: kernels, copies and memsets, which is all that the body of a
  /// conditional node may hold. It may take the condition, and then leaves none. The capture is
  /// local to the thread, so that other replicas can go on allocating.
  void capture(Place& place, Condition& condition, const Launcher& launcher) {
    const Queue queue{capture_streams_[place.urgency].get(), condition};
    check(cudaStreamBeginCaptureToGraph(queue.stream, place.graph, place.after.data(), nullptr,
                                        place.after.size(), cudaStreamCaptureModeThreadLocal),
          "begin a capture");
    launcher(queue);
    cudaStreamCaptureStatus status{};
    const cudaGraphNode_t* ends = nullptr;
    std::size_t count = 0;
    check(cudaStreamGetCaptureInfo(queue.stream, &status, nullptr, nullptr, &ends, nullptr, &count),
          "read a capture");
    place.after.assign(ends, ends + count);
    cudaGraph_t same = nullptr;
    check(cudaStreamEndCapture(queue.stream, &same), "end a capture");
    condition = queue.condition;
  }

  const KernelTable& kernels_;
  Backend& backend_;
  cudaStream_t stream_;
  bool forks_;
  std::vector<Shared<cudaStream_t>> capture_streams_;  // a node gets the priority of its stream
  std::vector<Launcher> launchers_;                    // own the scratch memory of the nodes
  Shared<cudaGraphExec_t> executable_;
};

}  // namespace

std::unique_ptr<Executable> make_graph(const Program& program, const KernelTable& kernels,
                                       Backend& backend, cudaStream_t stream, Launching launching) {
  return std::make_unique<Graph>(program, kernels, backend, stream, launching);
}

}  // namespace polmd
