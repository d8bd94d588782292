/** A map that evicts the least recently set key once it exceeds `maxSize`. */
export class BoundedMap<Value> extends Map<string, Value> {
  readonly #maxSize: number

  constructor(maxSize: number) {
    super()
    this.#maxSize = maxSize
  }

  override set(key: string, value: Value): this {
    this.delete(key)
    super.set(key, value)
    if (this.size > this.#maxSize) this.delete(this.keys().next().value as string)
    return this
  }
}
