format: 1
recovery: true
bases: 8
skills:
- skill: open the drawer
  output: 0
  undoes: [close the drawer]
- skill: close the drawer
  output: 1
  undoes: [open the drawer]
- skill: lock the drawer
  output: 2
  affordance: familiarity
  undoes: [unlock the drawer]
- skill: unlock the drawer
  output: 3
  affordance: familiarity
  undoes: [lock the drawer]
- skill: open the window
  output: 4
  undoes: [close the window]
- skill: close the window
  output: 5
  undoes: [open the window]
- skill: lock the window
  output: 6
  affordance: familiarity
  undoes: [unlock the window]
- skill: unlock the window
  output: 7
  affordance: familiarity
  undoes: [lock the window]
- skill: put the cube in the drawer
  output: 8
  undoes: [put the cube in the middle, put the cube by the window, put the cube by the drawer]
- skill: put the cube in the middle
  output: 9
  undoes: [put the cube in the drawer, put the cube by the window, put the cube by the drawer]
- skill: put the cube by the window
  output: 10
  undoes: [put the cube in the drawer, put the cube in the middle, put the cube by the drawer]
- skill: put the cube by the drawer
  output: 11
  undoes: [put the cube in the drawer, put the cube in the middle, put the cube by the window]
