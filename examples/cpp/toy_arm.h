// Stands in for your driver: a gripper without physics above the tabletop. It can press the two buttons, and no more.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

class ToyArm {
 public:
  static constexpr double kRate = 20;
  inline static const std::vector<std::string> kAction = {"move.x", "move.y", "move.z", "turn", "grip"};
  inline static const std::map<std::string, std::vector<std::string>> kChannels = {
      {"observation.state", {"gripper.x", "gripper.y", "gripper.z", "gripper.yaw", "gripper.closure", "gripper.contact"}},
      {"observation.environment_state",
       {"cube.x", "cube.y", "cube.z", "cube.yaw", "drawer.x", "drawer.y", "drawer.z", "window.x", "window.y", "window.z",
        "drawer.locked", "window.locked"}},
  };

  std::map<std::string, std::vector<float>> Observe() const {
    return {{"observation.state", gripper_}, {"observation.environment_state", scene_}};
  }

  // Every channel is a delta, so zeros hold it still.
  void Apply(const std::vector<float>& action) {
    const bool was_above = gripper_[2] > kButtonHeight;
    for (int axis = 0; axis < 3; ++axis) gripper_[axis] += 0.02f * action[axis];
    gripper_[3] += 0.075f * action[3];
    gripper_[4] = std::clamp(gripper_[4] + 0.2f * action[4], 0.0f, 0.98f);
    for (int button = 0; button < 2; ++button) {
      const float distance = std::hypot(gripper_[0] - 0.58f, gripper_[1] - (button ? 0.05f : -0.05f));
      if (was_above && gripper_[2] <= kButtonHeight && distance < 0.02f) scene_[10 + button] = 1 - scene_[10 + button];
    }
  }

 private:
  static constexpr float kButtonHeight = 0.125f;
  std::vector<float> gripper_ = {0.45f, 0.0f, 0.25f, -1.6f, 0.0f, 0.0f};
  std::vector<float> scene_ = {0.35f, 0.05f, 0.02f, 0.0f, 0.33f, -0.24f, 0.08f, 0.286f, 0.225f, 0.237f, 1.0f, 0.0f};
};
