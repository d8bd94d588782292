// What a transaction can announce, and what the key of each announcement is.

export type Topic =
  /** A message to this conversation was stored or changed state. */
  | 'inbox'
  /** A message from this conversation changed. */
  | 'outbox'
  /** This conversation's title, visibility or activity changed. */
  | 'conversation'
  /** This conversation's links, nest or allowances changed. */
  | 'relations'
  /** The running turns or background jobs of this process changed. */
  | 'work'
  /** This chain was stopped or resumed. */
  | 'chain'
  /** The bridge, another machine's presence or the result of an inquiry changed. No key. */
  | 'machines'
  /** There are packets for this machine. */
  | 'packets'
  /** A process joined or left. The key is `shell` for a shell's coming and going, and otherwise empty. */
  | 'processes'
  /** A shell asked a host something, or got its reply. No key. */
  | 'enquiries'
  /** The rules, watches or sidecars of this owner changed. */
  | 'rules'
  | 'watches'
  | 'sidecars'
