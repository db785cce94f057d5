"""The peers. `measure` times one, and `index` builds and keeps its index if that is slow."""

M = 16
EF_CONSTRUCTION = 200
