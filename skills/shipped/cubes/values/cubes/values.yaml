format: 1
recovery: true
skills:
- skill: put the red cube on the blue cube
  output: 0
  undoes: [put the red cube on the orange cube, put the red cube on spot 1, put the red cube on spot 2, put the red cube on
      spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube on spot 6, put the red cube on spot
      7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on spot 11]
- skill: put the red cube on the orange cube
  output: 0
  undoes: [put the red cube on the blue cube, put the red cube on spot 1, put the red cube on spot 2, put the red cube on
      spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube on spot 6, put the red cube on spot
      7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on spot 11]
- skill: put the blue cube on the red cube
  output: 0
  undoes: [put the blue cube on the orange cube, put the blue cube on spot 1, put the blue cube on spot 2, put the blue cube
      on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue cube on spot 6, put the blue cube
      on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue cube
      on spot 11]
- skill: put the blue cube on the orange cube
  output: 0
  undoes: [put the blue cube on the red cube, put the blue cube on spot 1, put the blue cube on spot 2, put the blue cube
      on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue cube on spot 6, put the blue cube
      on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue cube
      on spot 11]
- skill: put the orange cube on the red cube
  output: 0
  undoes: [put the orange cube on the blue cube, put the orange cube on spot 1, put the orange cube on spot 2, put the orange
      cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5, put the orange cube on spot 6, put the
      orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot 10,
    put the orange cube on spot 11]
- skill: put the orange cube on the blue cube
  output: 0
  undoes: [put the orange cube on the red cube, put the orange cube on spot 1, put the orange cube on spot 2, put the orange
      cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5, put the orange cube on spot 6, put the
      orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot 10,
    put the orange cube on spot 11]
- skill: put the red cube on spot 1
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 2, put the red
      cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube on spot 6, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 2
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube on spot 6, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 3
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 4, put the red cube on spot 5, put the red cube on spot 6, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 4
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 5, put the red cube on spot 6, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 5
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 6, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 6
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 7
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 6, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 8
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 6, put the red cube on spot 7, put the red cube on spot 9, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 9
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 6, put the red cube on spot 7, put the red cube on spot 8, put the red cube on spot 10, put the red cube on
      spot 11]
- skill: put the red cube on spot 10
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 6, put the red cube on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot
      11]
- skill: put the red cube on spot 11
  output: 1
  undoes: [put the red cube on the blue cube, put the red cube on the orange cube, put the red cube on spot 1, put the red
      cube on spot 2, put the red cube on spot 3, put the red cube on spot 4, put the red cube on spot 5, put the red cube
      on spot 6, put the red cube on spot 7, put the red cube on spot 8, put the red cube on spot 9, put the red cube on spot
      10]
- skill: put the blue cube on spot 1
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 2, put the blue
      cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue cube on spot 6, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 2
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue cube on spot 6, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 3
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 4, put the blue cube on spot 5, put the blue cube on spot 6, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 4
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 5, put the blue cube on spot 6, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 5
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 6, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 6
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 7
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 6, put the blue cube on spot 8, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 8
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 6, put the blue cube on spot 7, put the blue cube on spot 9, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 9
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 6, put the blue cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 10, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 10
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 6, put the blue cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue
      cube on spot 11]
- skill: put the blue cube on spot 11
  output: 1
  undoes: [put the blue cube on the red cube, put the blue cube on the orange cube, put the blue cube on spot 1, put the blue
      cube on spot 2, put the blue cube on spot 3, put the blue cube on spot 4, put the blue cube on spot 5, put the blue
      cube on spot 6, put the blue cube on spot 7, put the blue cube on spot 8, put the blue cube on spot 9, put the blue
      cube on spot 10]
- skill: put the orange cube on spot 1
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 2, put the
      orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5, put the orange cube on spot 6,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 2
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5, put the orange cube on spot 6,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 3
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 4, put the orange cube on spot 5, put the orange cube on spot 6,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 4
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 5, put the orange cube on spot 6,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 5
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 6,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 6
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 7
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 6, put the orange cube on spot 8, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 8
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 6, put the orange cube on spot 7, put the orange cube on spot 9, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 9
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 6, put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot
      10, put the orange cube on spot 11]
- skill: put the orange cube on spot 10
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 6, put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot
      9, put the orange cube on spot 11]
- skill: put the orange cube on spot 11
  output: 1
  undoes: [put the orange cube on the red cube, put the orange cube on the blue cube, put the orange cube on spot 1, put the
      orange cube on spot 2, put the orange cube on spot 3, put the orange cube on spot 4, put the orange cube on spot 5,
    put the orange cube on spot 6, put the orange cube on spot 7, put the orange cube on spot 8, put the orange cube on spot
      9, put the orange cube on spot 10]
