import numpy as np

from mlsteps.scene.fields import Grid, class_fields, leads


def test_each_class_owns_the_nodes_where_it_leads():
    shares = np.array([[0.5, 0.2, 0.3], [0.4, 0.7, 0.3], [0.1, 0.1, 0.4]])
    fields = class_fields("f", Grid(np.arange(3.0), np.zeros(1)), leads(shares))
    assert [(field.values > field.outline[0]).tolist() for field in fields] == np.eye(3, dtype=bool).tolist()
