(define (domain greenhouse)
  (:requirements :typing :negative-preconditions :disjunctive-preconditions)
  (:types place thing - object plant tool - thing)
  (:constants shed tap - place watering-can shears - tool)
  (:predicates
    (robot-at ?place - place) (at ?thing - thing ?place - place) (holding ?thing - thing) (hand-free)
    (shed-open) (can-full) (dry ?plant - plant) (overgrown ?plant - plant))

  (:action go
    :parameters (?from ?to - place)
    :precondition (robot-at ?from)
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action open-shed
    :parameters ()
    :precondition (robot-at shed)
    :effect (shed-open))
  (:action close-shed
    :parameters ()
    :precondition (robot-at shed)
    :effect (not (shed-open)))
  (:action take
    :parameters (?thing - thing ?place - place)
    :precondition (and (hand-free) (robot-at ?place) (at ?thing ?place) (or (shed-open) (not (robot-at shed))))
    :effect (and (holding ?thing) (not (hand-free)) (not (at ?thing ?place))))
  (:action leave
    :parameters (?thing - thing ?place - place)
    :precondition (and (holding ?thing) (robot-at ?place) (or (shed-open) (not (robot-at shed))))
    :effect (and (at ?thing ?place) (hand-free) (not (holding ?thing))))
  (:action fill
    :parameters ()
    :precondition (and (holding watering-can) (robot-at tap))
    :effect (can-full))
  (:action water
    :parameters (?plant - plant ?place - place)
    :precondition (and (holding watering-can) (can-full) (robot-at ?place) (at ?plant ?place))
    :effect (not (dry ?plant)))
  (:action prune
    :parameters (?plant - plant ?place - place)
    :precondition (and (holding shears) (robot-at ?place) (at ?plant ?place))
    :effect (not (overgrown ?plant))))
