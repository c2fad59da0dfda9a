package dev.turnbook.command.privacy.masking;

import dev.turnbook.shared.payload.KeyedHash;

/** Keys the hashes in masks. It must not be in the database: short numbers are easily guessed. */
public record MaskingKey(KeyedHash hash) {}
