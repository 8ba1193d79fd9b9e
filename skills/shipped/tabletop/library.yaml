format: 1
name: tabletop
rate: 20.0
channels:
  observation.state: [gripper.x, gripper.y, gripper.z, gripper.yaw, gripper.closure, gripper.contact]
  observation.environment_state: [cube.x, cube.y, cube.z, cube.yaw, drawer.x, drawer.y, drawer.z, window.x, window.y, window.z,
    drawer.locked, window.locked]
  action: [move.x, move.y, move.z, turn, grip]
units: {gripper.x: m, gripper.y: m, gripper.z: m, gripper.yaw: rad, move.x: 0.05 m, move.y: 0.05 m, move.z: 0.05 m, turn: 0.3
    rad, cube.x: m, cube.y: m, cube.z: m, drawer.x: m, drawer.y: m, drawer.z: m, window.x: m, window.y: m, window.z: m, cube.yaw: rad}
actions:
  move.x: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  move.y: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  move.z: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  turn: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
  grip: {kind: delta, low: -1.0, high: 1.0, overshoot: 1.0}
values: tabletop
value_features:
- of: [gripper.x, gripper.y, gripper.z, gripper.closure]
- of: [gripper.yaw]
  offset: [-1.1780972450961724]
  period: 3.141592653589793
- of: [cube.x, cube.y, cube.z]
  minus: [gripper.x, gripper.y, gripper.z]
  squash: 0.02
- of: [drawer.y, window.x, drawer.locked, window.locked]
- of: [cube.y]
  minus: [drawer.y]
- of: [cube.yaw]
  offset: [0.35]
  period: 1.5707963267948966
- minus: [gripper.x, gripper.y, gripper.z]
  offset: [0.42, 0.0, 0.28]
  squash: 0.04
- minus: [cube.x, cube.y, cube.z]
  offset: [0.35, 0.05, 0.02]
  squash: 0.04
- minus: [cube.x, cube.y, cube.z]
  offset: [0.4, 0.15, 0.02]
  squash: 0.04
- minus: [cube.x, cube.y, cube.z]
  offset: [0.4, -0.05, 0.02]
  squash: 0.04
skills:
- policy: fixtures
  step_limit: 100
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [drawer.x, drawer.y, drawer.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [drawer.x, drawer.y, drawer.z]
      offset: [0.33, -0.08, 0.08]
      squash: 0.02
    - offset: [0.0, 1.0, 0.0]
  texts: [open the drawer, pull the drawer out]
  value: true
  enabling: auto
  side_effect: drawer left open
- policy: fixtures
  step_limit: 100
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [drawer.x, drawer.y, drawer.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [drawer.x, drawer.y, drawer.z]
      offset: [0.33, -0.24, 0.08]
      squash: 0.02
    - offset: [0.0, 1.0, 0.0]
  texts: [close the drawer, shut the drawer]
  value: true
  enabling: auto
  side_effect: drawer left closed
- policy: fixtures
  step_limit: 60
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.58, -0.05, 0.125]
      squash: 0.02
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - minus: [drawer.locked]
      offset: [1.0]
    - offset: [0.0, 0.0]
  texts: [lock the drawer]
  value: true
  enabling: auto
  side_effect: drawer left locked
- policy: fixtures
  step_limit: 60
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.58, -0.05, 0.125]
      squash: 0.02
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - of: [drawer.locked]
    - offset: [0.0, 0.0]
  texts: [unlock the drawer]
  value: true
  enabling: auto
  side_effect: drawer left unlocked
- policy: fixtures
  step_limit: 100
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [window.x, window.y, window.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [window.x, window.y, window.z]
      offset: [0.486, 0.225, 0.237]
      squash: 0.02
    - offset: [0.0, 0.0, 1.0]
  texts: [open the window]
  value: true
  enabling: auto
  side_effect: window left open
- policy: fixtures
  step_limit: 100
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [window.x, window.y, window.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [window.x, window.y, window.z]
      offset: [0.286, 0.225, 0.237]
      squash: 0.02
    - offset: [0.0, 0.0, 1.0]
  texts: [close the window, shut the window]
  value: true
  enabling: auto
  side_effect: window left closed
- policy: fixtures
  step_limit: 60
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.58, 0.05, 0.125]
      squash: 0.02
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - minus: [window.locked]
      offset: [1.0]
    - offset: [0.0, 0.0]
  texts: [lock the window]
  value: true
  enabling: auto
  side_effect: window left locked
- policy: fixtures
  step_limit: 60
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.58, 0.05, 0.125]
      squash: 0.02
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - of: [window.locked]
    - offset: [0.0, 0.0]
  texts: [unlock the window]
  value: true
  enabling: auto
  side_effect: window left unlocked
- policy: cube
  step_limit: 160
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [cube.x, cube.y, cube.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [cube.x, cube.y, cube.z]
      offset: [0.33, -0.24, 0.066]
      squash: 0.02
    - of: [cube.yaw]
      offset: [0.35]
      period: 1.5707963267948966
    - of: [cube.yaw]
      minus: [gripper.yaw]
      period: 1.5707963267948966
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - offset: [0.0]
  texts: [put the cube in the drawer]
  value: true
  enabling: auto
  side_effect: cube left in the drawer
- policy: cube
  step_limit: 160
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [cube.x, cube.y, cube.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [cube.x, cube.y, cube.z]
      offset: [0.35, 0.05, 0.02]
      squash: 0.02
    - of: [cube.yaw]
      offset: [0.35]
      period: 1.5707963267948966
    - of: [cube.yaw]
      minus: [gripper.yaw]
      period: 1.5707963267948966
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - offset: [0.0]
  texts: [put the cube in the middle, take the cube out of the drawer, move the cube to the middle]
  value: true
  enabling: auto
  side_effect: cube left in the middle
- policy: cube
  step_limit: 160
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [cube.x, cube.y, cube.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [cube.x, cube.y, cube.z]
      offset: [0.4, 0.15, 0.02]
      squash: 0.02
    - of: [cube.yaw]
      offset: [0.35]
      period: 1.5707963267948966
    - of: [cube.yaw]
      minus: [gripper.yaw]
      period: 1.5707963267948966
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - offset: [0.0]
  texts: [put the cube by the window, put the cube next to the window, put the cube near the window]
  value: true
  enabling: auto
  side_effect: cube left by the window
- policy: cube
  step_limit: 160
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [cube.x, cube.y, cube.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [cube.x, cube.y, cube.z]
      offset: [0.4, -0.05, 0.02]
      squash: 0.02
    - of: [cube.yaw]
      offset: [0.35]
      period: 1.5707963267948966
    - of: [cube.yaw]
      minus: [gripper.yaw]
      period: 1.5707963267948966
    - offset: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    - offset: [0.0]
  texts: [put the cube by the drawer, put the cube next to the drawer, put the cube near the drawer]
  value: true
  enabling: auto
  side_effect: cube left by the drawer
recovery:
  policy: cube
  step_limit: 160
  features:
    observation.state:
    - of: [gripper.x, gripper.y, gripper.z, gripper.closure]
    - of: [gripper.yaw]
      offset: [-1.1780972450961724]
      period: 3.141592653589793
    observation.environment_state:
    - of: [cube.x, cube.y, cube.z]
      minus: [gripper.x, gripper.y, gripper.z]
      squash: 0.02
    - minus: [cube.x, cube.y, cube.z]
      offset: [0.35, 0.05, 0.02]
      squash: 0.02
    - of: [cube.yaw]
      offset: [0.35]
      period: 1.5707963267948966
    - of: [cube.yaw]
      minus: [gripper.yaw]
      period: 1.5707963267948966
    - minus: [gripper.x, gripper.y, gripper.z]
      offset: [0.42, 0.0, 0.28]
      squash: 0.02
    - offset: [1.0]
