from .main import rommi

if __name__ == "__main__":
    rommi(prog_name="rommi")
