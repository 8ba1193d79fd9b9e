(define (problem morning)
  (:domain greenhouse)
  (:objects bench sunny-shelf - place basil fern tomato - plant)
  (:init
    (robot-at bench) (hand-free)
    (at watering-can tap) (at shears shed) (at basil bench) (at fern bench) (at tomato sunny-shelf)
    (dry basil) (dry tomato) (overgrown fern))
  (:goal (and)))
