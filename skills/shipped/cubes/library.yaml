format: 1
name: cubes
rate: 20.0
channels:
  observation.state: [gripper.x, gripper.y, gripper.z, gripper.yaw, gripper.closure, gripper.contact]
  observation.environment_state: [red cube.x, red cube.y, red cube.z, red cube.yaw, blue cube.x, blue cube.y, blue cube.z,
    blue cube.yaw, orange cube.x, orange cube.y, orange cube.z, orange cube.yaw, spot 1.x, spot 1.y, spot 1.z, spot 2.x, spot
      2.y, spot 2.z, spot 3.x, spot 3.y, spot 3.z, spot 4.x, spot 4.y, spot 4.z, spot 5.x, spot 5.y, spot 5.z, spot 6.x, spot
      6.y, spot 6.z, spot 7.x, spot 7.y, spot 7.z, spot 8.x, spot 8.y, spot 8.z, spot 9.x, spot 9.y, spot 9.z, spot 10.x,
    spot 10.y, spot 10.z, spot 11.x, spot 11.y, spot 11.z]
  action: [move.x, move.y, move.z, turn, grip]
units: {gripper.x: m, gripper.y: m, gripper.z: m, gripper.yaw: rad, move.x: 0.05 m, move.y: 0.05 m, move.z: 0.05 m, turn: 0.3
    rad}
actions:
  move.x: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  move.y: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  move.z: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  turn: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  grip: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
objects:
  cube: [red cube, blue cube, orange cube]
  target: [red cube, blue cube, orange cube]
  spot: [spot 1, spot 2, spot 3, spot 4, spot 5, spot 6, spot 7, spot 8, spot 9, spot 10, spot 11]
values: cubes
skills:
- policy: carry
  step_limit: 110
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      period: 3.141592653589793
    observation.environment_state:
    - of: ['{cube}.x', '{cube}.y', '{cube}.z']
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - of: ['{target}.x', '{target}.y', '{target}.z']
      minus: ['{cube}.x', '{cube}.y', '{cube}.z']
      offset: [0.0, 0.0, 0.04]
      squash: 0.02
    - of: ['{cube}.yaw']
      minus: [gripper.yaw]
      period: 1.5707963267948966
      squash: 0.1
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
  texts: ['put the {cube} on the {target}']
  value: true
  value_features:
  - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
  - minus: [gripper.x, gripper.y, gripper.z]
    offset: [0.42, 0.0, 0.26]
    squash: 0.02
  - of: ['{cube}.z', '{target}.z']
  - offset: [0.04]
  - of: [.x, .y, .z]
    minus: [gripper.x, gripper.y, gripper.z]
    offset: [0.0, 0.0, -0.0]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: ['{target}.x', '{target}.y', '{target}.z']
    minus: ['{cube}.x', '{cube}.y', '{cube}.z']
    offset: [0.0, 0.0, 0.04]
    squash: 0.04
    distance: true
  - of: [.x, .y, .z]
    minus: ['{cube}.x', '{cube}.y', '{cube}.z']
    offset: [0.0, 0.0, -0.04]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: [.x, .y, .z]
    minus: ['{target}.x', '{target}.y', '{target}.z']
    offset: [0.0, 0.0, -0.04]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: ['{cube}.x', '{cube}.y', '{cube}.z']
    minus: [gripper.x, gripper.y, gripper.z]
    squash: 0.04
    distance: true
  enabling: auto
  side_effect: '{cube} left on the {target}'
- policy: carry
  step_limit: 110
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      period: 3.141592653589793
    observation.environment_state:
    - of: ['{cube}.x', '{cube}.y', '{cube}.z']
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - of: ['{spot}.x', '{spot}.y', '{spot}.z']
      minus: ['{cube}.x', '{cube}.y', '{cube}.z']
      offset: [0.0, 0.0, 0.0]
      squash: 0.02
    - of: ['{cube}.yaw']
      minus: [gripper.yaw]
      period: 1.5707963267948966
      squash: 0.1
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
  texts: ['put the {cube} on {spot}']
  value: true
  value_features:
  - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
  - minus: [gripper.x, gripper.y, gripper.z]
    offset: [0.42, 0.0, 0.26]
    squash: 0.02
  - of: ['{cube}.z', '{spot}.z']
  - offset: [0.0]
  - of: [.x, .y, .z]
    minus: [gripper.x, gripper.y, gripper.z]
    offset: [0.0, 0.0, -0.0]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: ['{spot}.x', '{spot}.y', '{spot}.z']
    minus: ['{cube}.x', '{cube}.y', '{cube}.z']
    offset: [0.0, 0.0, 0.0]
    squash: 0.04
    distance: true
  - of: [.x, .y, .z]
    minus: ['{cube}.x', '{cube}.y', '{cube}.z']
    offset: [0.0, 0.0, -0.04]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: [.x, .y, .z]
    minus: ['{spot}.x', '{spot}.y', '{spot}.z']
    offset: [0.0, 0.0, 0.0]
    squash: 0.04
    distance: true
    nearest: [red cube, blue cube, orange cube]
  - of: ['{cube}.x', '{cube}.y', '{cube}.z']
    minus: [gripper.x, gripper.y, gripper.z]
    squash: 0.04
    distance: true
  enabling: auto
  side_effect: '{cube} left on {spot}'
recovery:
  policy: carry
  step_limit: 110
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      period: 3.141592653589793
    observation.environment_state:
    - of: [.x, .y, .z]
      minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.0, 0.0, -0.0]
      squash: 0.02
      nearest: [red cube, blue cube, orange cube]
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.425, -0.3, 0.02]
      squash: 0.02
    - offset: [0.0, 0.0, 1.0]
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.42, 0.0, 0.26]
      squash: 0.02
