// A robot controller in C++, written from protos/affordant/v1/control.proto.
//
//   make && build/controller 127.0.0.1:50051 my-arm
//
// It keeps the clock, drops stale actions, checks the seam between chunks, and holds still when starved, halted or
// cut off. Unlike the Python controller, it does not blend chunks, use TLS or reconnect.
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <iostream>
#include <mutex>
#include <thread>

#include "affordant/v1/skills.grpc.pb.h"
#include "toy_arm.h"

namespace v1 = affordant::v1;
using Clock = std::chrono::steady_clock;
using Action = std::vector<float>;

constexpr auto kPeriod = std::chrono::microseconds(static_cast<int>(1e6 / ToyArm::kRate));
constexpr auto kPatience = std::chrono::milliseconds(1000);

// Everything here runs under one lock. What it has to send goes to `outbox`, so the network never holds up a tick.
class Controller {
 public:
  std::deque<v1::ControlRequest> outbox;

  explicit Controller(const std::string& robot_id) {
    v1::Hello* hello = outbox.emplace_back().mutable_hello();
    hello->set_robot_id(robot_id);
    hello->set_rate(ToyArm::kRate);
    for (const auto& [name, channels] : ToyArm::kChannels) {
      v1::Feature* feature = hello->add_features();
      feature->set_name(name);
      feature->mutable_channels()->Assign(channels.begin(), channels.end());
    }
    for (const auto& name : ToyArm::kAction) {
      v1::ActionChannel* channel = hello->add_action();
      channel->set_name(name);
      channel->set_kind(v1::ACTION_KIND_DELTA);
    }
  }

  void Obey(const v1::ControlResponse& command) {
    heard_ = Clock::now();
    if (command.has_welcome()) std::cout << "connected" << std::endl;
    if (command.has_halt()) Halt();
    if (command.has_begin()) {
      terms_ = command.begin();
      standing_.Clear();
      standing_.set_step(terms_.step());
      history_ = {Sense()};
      moving_ = true;
      Ask(command.ticket());
    } else if (command.has_chunk() && moving_) {
      Accept(command.ticket(), command.chunk());
    } else {
      Report(command.ticket(), {Sense()});
    }
  }

  void Tick() {
    if (!moving_) return;
    if (Clock::now() - heard_ > kPatience) return GiveUp(v1::FAULT_TIMING, "the server fell silent");
    history_.push_back(Sense());
    if (history_.size() > terms_.history()) history_.pop_front();
    if (owed_ && standing_.step() >= report_at_) Ask(owed_);
    if (Clock::now() - spoke_ > kPatience / 4) Send().mutable_heartbeat();
    if (ahead_.empty()) {
      if (standing_.previous_action_size() && !last_chunk_) standing_.set_starved(standing_.starved() + 1);
      return Hold();
    }
    const Action action = ahead_.front();
    for (int i = 0; i < standing_.previous_action_size(); ++i) {
      const v1::ActionChannel& limits = terms_.action(i);
      if (limits.has_jump() && std::abs(action[i] - standing_.previous_action(i)) > limits.jump()) {
        return GiveUp(v1::FAULT_UNSAFE_ACTION, limits.name() + " would jump between two chunks");
      }
    }
    ahead_.pop_front();
    Apply(action);
    standing_.set_step(standing_.step() + 1);
  }

  void Halt() {
    if (moving_) Hold();
    moving_ = false;
    owed_ = 0;
    ahead_.clear();
  }

 private:
  void Accept(uint64_t ticket, const v1::Chunk& chunk) {
    owed_ = ticket;
    if (Clock::now() - asked_ > kPatience) return GiveUp(v1::FAULT_TIMING, "a chunk came too late");
    report_at_ = chunk.report_at();
    last_chunk_ = chunk.last();
    ahead_.clear();
    const std::string& data = chunk.actions().data();
    const size_t row_bytes = ToyArm::kAction.size() * sizeof(float);
    for (size_t row = standing_.step() - chunk.first_step(); row < data.size() / row_bytes; ++row) {
      std::memcpy(ahead_.emplace_back(ToyArm::kAction.size()).data(), data.data() + row * row_bytes, row_bytes);
    }
  }

  void Apply(const Action& action) {
    arm_.Apply(action);
    standing_.mutable_previous_action()->Assign(action.begin(), action.end());
  }

  void Hold() {
    if (standing_.previous_action_size()) Apply(Action(ToyArm::kAction.size(), 0));
  }

  void GiveUp(v1::Fault fault, const std::string& message) {
    const uint64_t ticket = owed_;
    Halt();
    standing_.set_fault(fault);
    standing_.set_message(message);
    Report(ticket, {Sense()});
  }

  v1::Observation Sense() const {
    v1::Observation observation;
    for (const auto& [name, values] : arm_.Observe()) {
      v1::Tensor* tensor = observation.add_features();
      tensor->set_name(name);
      tensor->set_dtype("float32");
      tensor->add_shape(values.size());
      tensor->set_data(values.data(), values.size() * sizeof(float));  // On a little-endian machine.
    }
    return observation;
  }

  void Ask(uint64_t ticket) {
    owed_ = 0;
    asked_ = Clock::now();
    Report(ticket, history_);
  }

  void Report(uint64_t ticket, const std::deque<v1::Observation>& observations) {
    if (!ticket) return;
    v1::Report* report = Send().mutable_report();
    *report = standing_;
    report->set_ticket(ticket);
    for (const auto& observation : observations) *report->add_observations() = observation;
  }

  v1::ControlRequest& Send() {
    spoke_ = Clock::now();
    return outbox.emplace_back();
  }

  ToyArm arm_;
  v1::Begin terms_;
  v1::Report standing_;  // The step, the previous action and any fault.
  std::deque<v1::Observation> history_;
  std::deque<Action> ahead_;
  bool moving_ = false, last_chunk_ = false;
  uint64_t owed_ = 0;
  uint32_t report_at_ = 0;
  Clock::time_point heard_, spoke_, asked_;
};

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: controller HOST:PORT ROBOT_ID\n";
    return 2;
  }
  grpc::ChannelArguments options;
  options.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  auto stub = v1::SkillService::NewStub(grpc::CreateCustomChannel(argv[1], grpc::InsecureChannelCredentials(), options));
  grpc::ClientContext context;
  auto stream = stub->Control(&context);

  Controller controller(argv[2]);
  std::mutex mutex;
  std::condition_variable changed;
  bool open = true;

  std::thread ticker([&] {
    std::unique_lock lock(mutex);
    for (auto due = Clock::now(); !changed.wait_until(lock, due, [&] { return !open; });) {
      due = std::max(due + kPeriod, Clock::now() + kPeriod / 2);
      controller.Tick();
      changed.notify_all();
    }
  });
  std::thread writer([&] {
    for (std::unique_lock lock(mutex);; lock.lock()) {
      changed.wait(lock, [&] { return !open || !controller.outbox.empty(); });
      if (!open) return;
      const v1::ControlRequest request = std::move(controller.outbox.front());
      controller.outbox.pop_front();
      lock.unlock();
      stream->Write(request);
    }
  });
  for (v1::ControlResponse command; open; changed.notify_all()) {
    const bool received = stream->Read(&command);
    std::lock_guard lock(mutex);
    open = received;
    received ? controller.Obey(command) : controller.Halt();
  }
  ticker.join();
  writer.join();
  std::cerr << "cut off, and holding still: " << stream->Finish().error_message() << "\n";
  return 1;
}
