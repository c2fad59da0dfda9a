package dev.turnbook.shared.identity;

/** Someone acting in a workspace. */
public record Caller(String workspace, Actor actor) {}
