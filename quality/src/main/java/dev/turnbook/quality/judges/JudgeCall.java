package dev.turnbook.quality.judges;

import dev.turnbook.quality.models.TokenBudgets;

/** A call of a model that is decided on, with its tokens reserved. */
record JudgeCall(
    Judge judge,
    Judgements.Row row,
    Assessment assessment,
    double probability,
    TokenBudgets.Reservation reservation) {}
