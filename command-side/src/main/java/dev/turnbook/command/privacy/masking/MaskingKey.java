package dev.turnbook.command.privacy.masking;

import dev.turnbook.shared.payload.KeyedHash;

/**
 * Keys the hashes in masks. The database must not hold it in clear, since short numbers are easily
 * guessed.
 */
public record MaskingKey(KeyedHash hash) {}
