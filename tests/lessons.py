from views import assert_drawn, sweep

__all__ = ["assert_drawn", "sweep"]
