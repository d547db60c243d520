try:
    from .command import train
except ModuleNotFoundError as error:
    raise SystemExit(f"Training needs {error.name}: install the extra `learning`.") from None

train()
