"""Natural Earth's land, borders and rivers at 1:10 million, as ECMWF's Magics ships them."""

import numpy as np
import shapefile
import shapely

from data import debian
from data.split import Split, draw

LAYERS = (
    "land",
    "admin_0_boundary_lines_land",
    "admin_1_states_provinces_lines",
    "rivers_lake_centerlines",
)
# Continents and the largest islands would be among the neighbours of nearly every query.
MOST_POINTS = 2_000


def build() -> Split:
    """Returns valid lines and polygons, in degrees."""
    shapefile.VERBOSE = False
    shapes = []
    for layer in LAYERS:
        with shapefile.Reader(debian.file("libmagics++-data", f"ne_10m_{layer}.shp")) as file:
            # One file has stray bytes among its records, so they are read through its index.
            records = map(file.shape, range(len(file)))
            shapes += [shapely.geometry.shape(record) for record in records if record.points]
    # Rounded to a centimetre, so that WKT loses no digit.
    parts = shapely.transform(shapely.get_parts(np.array(shapes)), lambda points: points.round(7))
    parts = parts[shapely.get_num_coordinates(parts) <= MOST_POINTS]
    return draw(parts[shapely.is_valid(parts)])
