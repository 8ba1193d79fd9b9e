format: 1
cases:
  - {instruction: Give the basil some water., goal: (not (dry basil))}
  - {instruction: The fern needs a haircut., goal: (not (overgrown fern))}
  - instruction: Water both the tomato plant and the basil.
    goal: "(forall (?plant - plant) (not (dry ?plant)))"
  - {instruction: Bring the tomato plant over to the bench., plan: [put the tomato plant at the bench]}
  - {instruction: "Shut the shed, please.", start: [(shed-open)], goal: (not (shed-open))}
  - {instruction: Paint the fence., expect: declined}
